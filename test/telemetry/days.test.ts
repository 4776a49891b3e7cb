import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { ROUNDS, TRIP, useBook } from "../ingest/book.js";
import { chance, randomTrips } from "../ingest/chance.js";

const book = useBook();

// Each cell is km, minutes and trips.
test.each([
  [
    "over midnight",
    "Europe/Rome",
    "2024-01-15 23:30,2024-01-16 01:00,90",
    { "01-15 night": [30, 30, 1], "01-16 early_morning": [60, 60, 0] },
  ],
  [
    "over a slot's edge",
    "Europe/Rome",
    "2024-01-15T07:45Z,2024-01-15T08:45Z,40",
    { "01-15 morning_peak": [10, 15, 1], "01-15 morning": [30, 45, 0] },
  ],
  ["up to midnight", "UTC", "2024-01-15 23:00,2024-01-16 00:00,40", { "01-15 night": [40, 60, 1] }],
  ["of no duration", "UTC", "2024-01-15 06:00,2024-01-15 06:00,0.5", { "01-15 morning_peak": [0.5, 0, 1] }],
  [
    "as clocks go forward",
    "Europe/Rome",
    "2024-03-31 01:00,2024-03-31 07:00,100",
    { "03-31 early_morning": [80, 240, 1], "03-31 morning_peak": [20, 60, 0] },
  ],
  [
    "as clocks go back",
    "Europe/Rome",
    "2024-10-27 01:00,2024-10-27 07:00,70",
    { "10-27 early_morning": [60, 360, 1], "10-27 morning_peak": [10, 60, 0] },
  ],
  [
    "as midnight is put off",
    "America/Sao_Paulo",
    "2019-02-17T01:00Z,2019-02-17T04:00Z,30",
    { "02-16 night": [20, 120, 1], "02-17 early_morning": [10, 60, 0] },
  ],
  [
    "in a half-hour zone",
    "Asia/Kolkata",
    "2024-01-15T18:00Z,2024-01-15T19:00Z,50",
    { "01-15 night": [25, 30, 1], "01-16 early_morning": [25, 30, 0] },
  ],
  [
    "within the hour that came twice",
    "Europe/Rome",
    "2024-10-27 02:50,2024-10-27 02:10,10",
    { "10-27 early_morning": [10, 20, 1] },
  ],
  [
    "from a time that never came",
    "Europe/Rome",
    "2024-03-31 02:30,2024-03-31 04:00,10",
    { "03-31 early_morning": [10, 30, 1] },
  ],
])("a trip %s", async (_, timeZone, trip, expected) => {
  await book.import("trips", [TRIP, `a,${trip}`], { timeZone });
  const cells = Object.entries(await book.cells()).map(([name, sums]) => [
    name.slice(5, -" unknown".length),
    sums.slice(0, 3),
  ]);
  expect(Object.fromEntries(cells)).toEqual(expected);
});

const SLOT_ENDS = { early_morning: 6, morning_peak: 9, morning: 12, afternoon: 17, evening_peak: 20, night: 24 };

function minuteByMinute(trips, zone) {
  const cells = {};
  for (const { startedAt, endedAt, distanceKm, roadType, avgInstantSpeedKmh, speedLimitKmh, speedingCount } of trips) {
    const minutes = (endedAt - startedAt) / 60_000;
    const over = (distanceKm * 60) / minutes - (speedLimitKmh ?? Infinity);
    for (let minute = 0; minute < minutes; minute++) {
      const local = DateTime.fromMillis(+startedAt + minute * 60_000, { zone });
      const slot = Object.keys(SLOT_ENDS).find((name) => local.hour < SLOT_ENDS[name]);
      const instant = avgInstantSpeedKmh === null ? [0, 0] : [avgInstantSpeedKmh, 1];
      const sums = [
        distanceKm / minutes,
        1,
        +(minute === 0),
        ...instant,
        over > 10 ? over / minutes : 0,
        speedingCount / minutes,
      ];
      const name = `${local.toISODate()} ${slot} ${roadType}`;
      cells[name] = sums.map((sum, index) => sum + (cells[name]?.[index] ?? 0));
    }
  }
  return cells;
}

test.each([
  ["Europe/Rome", "2024-03-29"],
  ["America/New_York", "2024-11-01"],
  ["Australia/Lord_Howe", "2024-10-04"],
  ["America/Sao_Paulo", "2018-11-02"],
  ["Pacific/Chatham", "2024-04-05"],
])("aggregates in %s from %s are those of a count minute by minute", async (timeZone, from) => {
  for (let seed = 0; seed < ROUNDS; seed++) {
    const trips = [];
    for (const trip of randomTrips(chance(Date.parse(from) / 1e5 + seed), 60, { from, days: 4 })) {
      if (trips.every((other) => other.endedAt <= trip.startedAt || trip.endedAt <= other.startedAt)) trips.push(trip);
    }
    await book.clear();
    await book.record("trips", trips, { timeZone });
    const expected = Object.entries(minuteByMinute(trips, timeZone));
    expect(await book.cells()).toEqual(
      Object.fromEntries(expected.map(([name, sums]) => [name, sums.map((sum) => expect.closeTo(sum, 6))])),
    );
  }
});
