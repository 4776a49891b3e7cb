// Few rows that reach across much that is stored are taken a part at a time.
import { expect, test } from "vitest";
import { DAY_MS, formatDay, parseDay } from "../../src/common/calendar.js";
import { roundsOf } from "../../src/telemetry/points/rounds.js";
import { track } from "../telemetry/tracks.js";
import { counts, TRIP, useBook } from "./book.js";

const book = useBook();
const UTC = { timeZone: "UTC" };
const FIRST_DAY = parseDay("2024-03-01");

/** 36,001 points, from 20:00 until 06:00 on the next day. */
const night = (day) => track(1, [[600, 30]], { from: `${formatDay(FIRST_DAY + day)}T20:00Z` });
const asLines = (points) => [
  "vehicle_id,recorded_at,latitude,longitude",
  ...points.map(({ recordedAt, latitude }) => `a,${recordedAt.toISOString()},${latitude},9`),
];

test("late points give what they would have given on time, in rounds that leave out what lies between", async () => {
  const points = Array.from({ length: 8 }, (_, day) => night(day)).flat();
  await book.import("points", asLines(points), UTC);
  const onTime = await book.contents();

  await book.clear();
  // An hour around each midnight, without which every trip is two.
  const isLate = ({ recordedAt }) => (+recordedAt + 1_800_000) % DAY_MS < 3_600_000;
  await book.import("points", asLines(points.filter((point) => !isLate(point))), UTC);
  const late = points.filter(isLate);
  const roundCount = async (some) => {
    const records = some.map(({ recordedAt }) => ({ at: +recordedAt }));
    return (await roundsOf(book.store, [{ vehicle: await book.vehicle(), records }])).length;
  };
  expect(await roundCount(late.slice(0, 2 * 3_600))).toBe(1);
  expect(await roundCount([late[0], late[4 * 3_600]])).toBe(2);
  expect(await roundCount(late)).toBe(2);

  expect(await book.trips()).toHaveLength(16);
  expect(counts(await book.import("points", asLines(late)))).toEqual({ stored: 8 * 3_600 });
  expect(await book.trips()).toHaveLength(8);
  expect(await book.contents()).toEqual(onTime);
});

test("corrections that lie years apart for each of many vehicles are all made", async () => {
  const tripsOf = (km) =>
    Array.from({ length: 12 }, (_, vehicle) =>
      [2015, 2024].map((year) => `v${vehicle},${year}-03-01T08:00Z,${year}-03-01T09:00Z,${km}`),
    ).flat();
  await book.import("trips", [TRIP, ...tripsOf(10)], UTC);
  expect(counts(await book.import("trips", [TRIP, ...tripsOf(20)]))).toEqual({ stored: 24 });
  expect(await book.days()).toEqual(Array(12).fill(["2015-03-01 20", "2024-03-01 20"]).flat());
});
