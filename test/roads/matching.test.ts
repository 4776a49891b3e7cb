import { beforeEach, expect, test } from "vitest";
import { Dice } from "../../src/learn/dice.js";
import { RoadMap } from "../../src/roads/road-map.js";
import { TileCache } from "../../src/roads/tile-cache.js";
import { Sum } from "../../src/telemetry/days/cells.js";
import { useBook } from "../ingest/book.js";
import { chance } from "../ingest/chance.js";
import { flipped, track } from "../telemetry/tracks.js";
import { addMap, clearMaps, COUNTY, eventsIn, legsIn, place, way } from "./county.js";
import { scattered } from "./drives.js";

const book = useBook();
beforeEach(() => clearMaps(book));

async function legsOf(points, ways = COUNTY) {
  await addMap(book, ways);
  await book.record("points", points, { timeZone: "UTC" });
  return legsIn(book);
}

const LAWFUL = [
  [3, 40],
  [3, 80],
  [3, 120],
];
const LAWFUL_LEGS = ["urban 2 50 0", "extraurban 4 - 0", "highway 6 130 0"];
const speeding = async () => (await eventsIn(book)).filter((event) => event.startsWith("speeding"));

test.each([1, 30, 180])(
  "a report every %i s gives the legs, and no speeding on the lane beside the motorway",
  async (seconds) => {
    expect(await legsOf(track(seconds, LAWFUL))).toEqual(LAWFUL_LEGS);
    expect(await book.trips("road_type, speed_limit_kmh, speeding_count")).toEqual(["highway 130 0"]);
  },
);

test("fixes that scatter by 10 m add no distance and no event", async () => {
  const dice = new Dice(1, 0);
  expect(await legsOf(track(1, LAWFUL).map((point) => scattered(point, 10, dice)))).toEqual(LAWFUL_LEGS);
  expect(await eventsIn(book)).toEqual([]);
});

test.each([
  [1, true],
  [1, false],
  [30, true],
  [30, false],
])("speeding is found every %i s (readings: %s), but never over a guessed limit", async (seconds, readings) => {
  // 80 in a 50, 99 in a 90, 160 where 90 is a guess, and 120 in a 130.
  const legs = [
    [1.5, 80],
    [1.2, 99],
    [0.75, 160],
    [3, 120],
  ];
  expect(await legsOf(track(seconds, legs, { readings }))).toEqual([
    "urban 2 50 1",
    "extraurban 4 - 0",
    expect.stringMatching(/^highway .* 0$/),
  ]);
  expect(await speeding()).toEqual([expect.stringMatching(readings || seconds === 1 ? /08:00 80$/ : /08:00 7\d$/)]);
});

test("legs feed the daily aggregates by kind of road, with their speeding", async () => {
  await legsOf(
    track(
      1,
      [
        [1.5, 80],
        [3, 80],
        [3, 120],
      ],
      { readings: true },
    ),
  );
  const sums = ["km", "minutes", "trips", "speedExcess", "speedingCount"].map((sum) => Sum[sum]);
  const cells = Object.entries(await book.cells()).map(([cell, all]) =>
    [cell, ...sums.map((sum) => +all[sum].toFixed(1))].join(" "),
  );
  expect(cells).toEqual([
    "2024-03-01 morning_peak urban 2 1.5 1 30 1",
    "2024-03-01 morning_peak extraurban 4 3 0 0 0",
    "2024-03-01 morning_peak highway 6 3 0 0 0",
  ]);
  await book.verify();
});

test("one wrong reading is no speeding", async () => {
  const points = track(1, LAWFUL, { readings: true });
  points[50].speedKmh = 140;
  expect(await legsOf(points)).toEqual(LAWFUL_LEGS);
});

test("off the map the road is unknown", async () => {
  expect(
    await legsOf(
      track(30, [
        [3, 40],
        [3, 60],
      ]),
      COUNTY.slice(0, 1),
    ),
  ).toEqual(["urban 2 50 0", "unknown 3 - -"]);
});

test("across a gap the distance is along the road", async () => {
  const tunnel = [way({ highway: "primary", maxspeed: "90" }, 0, 1, [2.5, 2], 4, 5)];
  const points = track(1, [
    [1, 60],
    [4, 45],
    [1, 60],
  ]).filter((_, second) => second <= 60 || second >= 300);
  expect(await legsOf(points, tunnel)).toEqual(["extraurban 7 90 0"]);
  expect(await book.trips("round((details->'quality'->>'gapKm')::numeric, 1), details->'quality'->>'grade'")).toEqual([
    "5.0 poor",
  ]);
});

test("a crossing by ferry is no driving, even where it leaves the mapped line", async () => {
  const road = { highway: "primary", maxspeed: "50" };
  const ways = [way(road, 0, 2), way({ route: "ferry" }, 2, 2.5, [5, 1], 7.5, 8), way(road, 8, 10)];
  expect(
    await legsOf(
      track(10, [
        [3, 40],
        [12, 30],
        [3, 40],
      ]),
      ways,
    ),
  ).toEqual(["urban 2 50 0", "urban 2 50 0"]);
  expect(
    await book.trips("round(distance_km::numeric, 1), round((details->'quality'->>'carriedKm')::numeric)"),
  ).toEqual(["4.0 6"]);
});

test.each([5, 60])("a road over the date line is one road, with a report every %i s", async (seconds) => {
  const at = (longitude) => ({ latitude: -16.8, longitude: longitude > 180 ? longitude - 360 : longitude });
  const tags = { highway: "primary", maxspeed: "80" };
  const ways = [
    { tags, places: [at(179.97), at(180)] },
    { tags, places: [at(-180), at(-179.97)] },
  ];
  const points = track(seconds, [[7, 0]]).map((point, index) => ({
    ...point,
    ...at(179.97 + (0.06 * index * seconds) / 420),
  }));
  // 0.06 degrees at 16.8 south.
  expect(await legsOf(points, ways)).toEqual(["extraurban 6.4 80 0"]);
});

test("a town is told by its streets where the tags say nothing", async () => {
  const streets = Array.from({ length: 11 }, (_, row) =>
    way({ highway: "residential" }, [2 + row / 10, -0.4], [2 + row / 10, 0.4]),
  );
  const main = way({ highway: "primary" }, ...Array.from({ length: 51 }, (_, step) => step / 10));
  const legs = (await legsOf(track(5, [[5, 60]]), [main, ...streets])).map((leg) => leg.split(" "));
  expect(legs.map(([type]) => type)).toEqual(["extraurban", "urban", "extraurban"]);
  expect(Math.abs(legs[1][1] - 1.3)).toBeLessThan(0.35);
});

test("the route does not depend on which tiles the cache keeps", async () => {
  const { id } = await addMap(book, COUNTY);
  const fixes = Array.from({ length: 13 }, (_, km) => ({ at: km * 60_000, ...place(km) }));
  const route = await (await RoadMap.current(book.store)).match(fixes);
  expect(await new RoadMap(book.store, new TileCache([id], 20), "any").match(fixes)).toEqual(route);
  expect([1, 5, 9].map((fix) => route.roadTypeAt(fix))).toEqual(["urban", "extraurban", "highway"]);
});

test("dirty points and batches change no distance and no event", async () => {
  const points = track(
    1,
    [
      [1.5, 80],
      [0.2, 60],
      [3, 80],
      [2.5, 110],
    ],
    { readings: true },
  );
  const outcome = async () => [
    await book.trips("round(distance_km::numeric, 2)"),
    await legsIn(book),
    await eventsIn(book),
    await book.days(),
    await book.owners(),
  ];
  await legsOf(points);
  const clean = await outcome();
  expect(clean[2].map((event) => event.split(" ")[0])).toEqual([
    "speeding",
    "harsh_braking",
    "harsh_acceleration",
    "harsh_acceleration",
  ]);

  const { shuffled, below } = chance(1);
  const some = () => points.filter((_, index) => index < 5 || below(10) === 0);
  const dated = (ms) => (point) => ({ ...point, recordedAt: new Date(+point.recordedAt + ms) });
  const dirty = shuffled([
    ...points,
    ...some(),
    ...some().map((point) => ({ ...point, latitude: 0, longitude: 0 })),
    ...some().map(flipped),
    ...some().map((point) => ({ ...point, latitude: -point.latitude })),
    ...[-1024 * 7, -30 * 365, 20 * 365].flatMap((days) => some().map(dated(days * 86_400_000))),
    ...[points[100]].map(dated(20 * 60_000)),
    ...[points[400]].map(dated(-200_500)),
  ]);
  const contents = [];
  for (const size of [dirty.length, 150]) {
    await book.clear();
    for (let at = 0; at < dirty.length; at += size)
      await book.record("points", dirty.slice(at, at + size), { timeZone: "UTC" });
    contents.push(await book.contents());
    expect(await outcome()).toEqual(clean);
  }
  expect(contents[1]).toEqual(contents[0]);
});
