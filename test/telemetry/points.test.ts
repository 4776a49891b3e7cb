import { expect, test } from "vitest";
import { useBook } from "../ingest/book.js";
import { chance } from "../ingest/chance.js";
import { dataset, describeRealData } from "../support/datasets.js";
import { CURITIBA, flipped, track, wandering } from "./tracks.js";

const book = useBook();

async function tripsOf(points) {
  await book.record("points", points, { timeZone: "UTC" });
  return book.trips(`to_char(started_at AT TIME ZONE 'UTC', 'HH24:MI'), to_char(ended_at AT TIME ZONE 'UTC', 'HH24:MI'),
    round(distance_km::numeric, 2)::float8`);
}

const THERE_AND_BACK = [
  [15, 0],
  [30, 60],
  [30, 0],
  [45, -40],
  [15, 0],
];
const BOTH_WAYS = ["08:15 08:45 30", "09:15 10:00 30"];

test.each([1, 60, 900])("a report every %i s gives the same trips", async (seconds) => {
  expect(await tripsOf(track(seconds, THERE_AND_BACK))).toEqual(BOTH_WAYS);
});

test.each([
  [
    "a red light",
    [
      [10, 60],
      [2, 0],
      [10, 60],
    ],
    ["08:00 08:22 20"],
  ],
  [
    "a wait in a slow queue",
    [
      [10, 60],
      [1, 6],
      [4, 0],
      [1, 6],
      [10, 60],
    ],
    ["08:00 08:26 20.2"],
  ],
  [
    "a stop",
    [
      [10, 60],
      [6, 0],
      [10, 60],
    ],
    ["08:00 08:10 10", "08:16 08:26 10"],
  ],
  [
    "a stop after a slow car park",
    [
      [10, 60],
      [2, 6],
      [20, 0],
    ],
    ["08:00 08:12 10.2"],
  ],
])("%s", async (_, legs, trips) => expect(await tripsOf(track(1, legs))).toEqual(trips));

test.each([1, 900])("a parked fix that wanders every %i s is a signal, and no trip", async (seconds) => {
  expect(await tripsOf(wandering(chance(1), track(seconds, [[120, 0]]), 40))).toEqual([]);
  expect(await book.days()).toEqual(["2024-03-01 0"]);
});

test("no distance is assumed across a silence", async () => {
  const points = track(60, [[60, 60]]).filter((_, minute) => minute <= 10 || minute >= 50);
  expect(await tripsOf(points)).toEqual(["08:00 08:10 10", "08:50 09:00 10"]);
});

const spoilt = (points, spoil) =>
  points.map((point, index) => (index % 7 === 0 && index > 0 && index < 100 ? spoil(point) : point));
const NOISE = {
  repeated: (points) => [...points, ...points],
  shuffled: (points) => chance(1).shuffled(points),
  "0,0": (points) => spoilt(points, (point) => ({ ...point, latitude: 0, longitude: 0 })),
  "sign-flipped": (points) => spoilt(points, flipped),
  "equal-time": (points) => [
    ...points,
    ...points.filter((_, index) => index % 7 === 2).map((point) => ({ ...point, longitude: point.longitude + 0.002 })),
  ],
};

test.each(
  Object.keys(NOISE).flatMap((noise) => [
    [noise, 1],
    [noise, 900],
  ]),
)("%s points every %i s add no distance", async (noise, seconds) => {
  expect(await tripsOf(NOISE[noise](track(seconds, THERE_AND_BACK)))).toEqual(BOTH_WAYS);
});

test("a sign flipped near Greenwich adds no distance, though a car could have got there", async () => {
  const points = track(900, THERE_AND_BACK, { latitude: 51.5, longitude: -0.1 });
  expect(await tripsOf(spoilt(points, flipped))).toEqual(BOTH_WAYS);
});

test("a flipped first point does not put the trip on the other side of the world", async () => {
  await tripsOf(track(10, [[10, 60]]).map((point, index) => (index % 7 === 0 ? flipped(point) : point)));
  expect(await book.trips("start_longitude, end_longitude, round(distance_km::numeric, 2)")).toEqual(["9 9 9.83"]);
});

describeRealData("trips from real points", () => {
  const shortfalls = (kms, expected) => kms.map((km, index) => Math.abs(km / expected[index] - 1));

  test("five trucks' distances are within 3% of the straight lines between their pings", async () => {
    const column = ["vehicle_id=driver", "recorded_at=ping_time", "speed_mph=speed"];
    await book.importFile("points", dataset("gps/truck-pings.csv"), { column, timeZone: "America/New_York" });
    const kms = await book.lines("SELECT sum(distance_km) FROM daily_totals GROUP BY vehicle_id ORDER BY vehicle_id");
    expect(shortfalls(kms, [82_650, 54_090, 62_960, 27_170, 19_160]).map((share) => share < 0.03)).toEqual(
      Array(5).fill(true),
    );
  });

  test("Curitiba's logs give six trips", async () => {
    for (const driver of "AB") await book.importFile("points", dataset(`gps/curitiba-${driver}.csv`), CURITIBA.options);
    const errors = shortfalls(await book.trips("distance_km"), CURITIBA.straightKm);
    expect(errors.map((share) => share < 0.03)).toEqual(Array(6).fill(true));
  });
});
