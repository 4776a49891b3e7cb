import fc from "fast-check";
import { expect, test } from "vitest";
import { Dice } from "../../src/learn/dice.js";
import { metresBetween } from "../../src/roads/geometry.js";
import { odometerOf } from "../../src/roads/odometer.js";
import { Route } from "../../src/roads/route.js";
import { cutTrips } from "../../src/telemetry/points/cut-trips.js";
import { byTimeAndPlace } from "../../src/telemetry/points/point.js";
import { qualityOf } from "../../src/telemetry/points/quality.js";
import { thinned } from "../../src/telemetry/points/tracks.js";
import { place } from "../roads/county.js";
import { scattered } from "../roads/drives.js";
import { track } from "./tracks.js";

const stored = (points) =>
  points.map((point) => ({ speedKmh: null, ...point, at: +point.recordedAt })).sort(byTimeAndPlace);
const kmsOf = (points) => cutTrips(stored(points)).map((drive) => +(odometerOf(drive).metres.at(-1) / 1000).toFixed(1));
/** Those from one place in the list before another, so many km to the east. */
const shifted = (points, km, from, until = Infinity) =>
  points.map((point, index) => (from <= index && index < until ? { ...point, ...place(0, km, point) } : point));
const DRIVE = track(1, [[20, 60]]);

test("distances are those of the great circle", () => {
  // By hand: 0.001 degrees of a great circle is 111.19508 m, and the second pair are a quarter of one apart.
  const between = (a, b, c, d) => metresBetween({ latitude: a, longitude: b }, { latitude: c, longitude: d });
  expect(between(60, 179.999, 60, -179.999)).toBeCloseTo(111.19508, 3);
  expect(between(0, 0, 45, 90)).toBeCloseTo(90 * 111_195.08, 0);
});

test.each([
  ["a spike within reach", shifted(DRIVE, 0.08, 600, 601), [20]],
  ["a minute of fixes 2 km out", shifted(DRIVE, 2, 600, 660), [20]],
  ["half a minute of fixes 300 m out", shifted(DRIVE, 0.3, 600, 630), [20]],
  ["a tunnel", DRIVE.toSpliced(300, 400), [20]],
  [
    "a tunnel with a frozen fix",
    DRIVE.map((point, at) => (at > 300 && at < 700 ? { ...DRIVE[300], recordedAt: point.recordedAt } : point)),
    [20],
  ],
  ["a leap of 2 km", shifted(DRIVE, 2, 600), [10, 10]],
  ["a leap of 40 km between reports a minute apart", shifted(track(60, [[40, 60]]), 40, 21), [20, 19]],
  ["80 km in a silence of 20 minutes", shifted(track(10, [[40, 60]]).toSpliced(61, 119), 80, 61), [10, 10]],
  ["a lone point long after the end", [...DRIVE, { ...DRIVE[600], recordedAt: new Date("2024-03-01T08:40Z") }], [20]],
])("%s adds no distance", (_, points, kms) => expect(kmsOf(points)).toEqual(kms));

test.each([3, 10, 20])("a scatter of %i m changes the distance by under 1.5%", (metres) => {
  const dice = new Dice(1, metres);
  const points = track(1, [
    [10, 60],
    [2, 0],
    [10, 30],
  ]).map((point) => scattered(point, metres, dice));
  expect(kmsOf(points)).toEqual([expect.closeTo(15, 0.35)]);
});

test.each([1, 10, 60, 900])("a night of a fix that drifts and leaps every %i s is no trip", (seconds) => {
  const dice = new Dice(2, seconds);
  // A drift of 40 m on each axis that forgets itself in five minutes, 5 m of scatter, and a leap of 400 m each hour.
  const kept = Math.exp(-seconds / 300);
  let drift = [0, 0];
  const night = track(seconds, [[600, 0]]).map((point, index) => {
    drift = drift.map((km) => kept * km + 0.04 * Math.sqrt(1 - kept * kept) * dice.normal());
    const leap = (index * seconds) % 3600 === 1800 ? 0.4 : 0;
    return { ...point, ...scattered(place(drift[0] + leap, drift[1]), 5, dice) };
  });
  expect(kmsOf(night)).toEqual([]);
});

test("a fix that strolls off while the device reads a standstill is no trip", () => {
  expect(
    kmsOf(
      track(1, [
        [3, 10],
        [3, -10],
      ]).map((point) => ({ ...point, speedKmh: 2 })),
    ),
  ).toEqual([]);
});

test.each([
  ["good", DRIVE, DRIVE.length],
  ["fair", track(30, [[20, 60]]), 41],
  ["fair", DRIVE.toSpliced(300, 200), 1001],
  ["poor", DRIVE, 2000],
  ["poor", track(900, [[60, 60]]), 5],
])("quality is %s (%#)", (grade, points, reported) => {
  expect(qualityOf(stored(points), Route.unknown(odometerOf(stored(points))), reported).grade).toBe(grade);
});

test("a path keeps its corners and nothing else", () => {
  const corners = [place(0), place(1), place(1, 1)];
  expect(thinned([corners[0], place(0.5, 0.009), corners[1], place(1, 0.5), corners[2]], 10)).toEqual(corners);
});

test("any points give trips that go forward in time and do not overlap", () => {
  const degrees = (limit) =>
    fc.oneof(
      fc.double({ min: -limit, max: limit, noNaN: true }),
      fc.nat(30).map((step) => 45 + step / 300),
    );
  const point = fc.record({
    recordedAt: fc.nat(60).map((step) => step * 20_000),
    latitude: degrees(90),
    longitude: degrees(180),
  });
  const check = (points) => {
    const trips = cutTrips(stored(points));
    for (const trip of trips) expect(trip.every(({ at }, index) => index === 0 || at > trip[index - 1].at)).toBe(true);
    expect(trips.every((trip, index) => index === 0 || trip[0].at >= trips[index - 1].at(-1).at)).toBe(true);
  };
  fc.assert(fc.property(fc.array(point, { maxLength: 80, size: "max" }), check), { seed: 1, numRuns: 200 });
});
