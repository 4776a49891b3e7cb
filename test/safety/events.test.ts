import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Zone } from "../../src/common/zone.js";
import { headerKey } from "../../src/files/columns.js";
import { Dice } from "../../src/learn/dice.js";
import { drawEvents } from "../../src/simulate/events.js";
import { drawPoints } from "../../src/simulate/points.js";
import { drawPolicy } from "../../src/simulate/policy.js";
import { drawTrips } from "../../src/simulate/trips.js";
import { detectEvents } from "../../src/telemetry/events/detect-events.js";
import { EventDays } from "../../src/telemetry/events/event-days.js";
import { typeNamed } from "../../src/telemetry/events/event-names.js";
import { drive, HARSH_LEGS } from "./tracks.js";

const bare = (points) => points.map((point) => ({ ...point, speedKmh: null, heading: null }));

describe("detection", () => {
  test.each([
    ["at 1 Hz", drive(HARSH_LEGS)],
    ["at 10 Hz", drive(HARSH_LEGS, { hertz: 10 })],
    ["every 2 s", drive(HARSH_LEGS, { hertz: 0.5 })],
    ["from fixes alone", bare(drive(HARSH_LEGS))],
    ["across the date line", bare(drive(HARSH_LEGS, { longitude: 179.999, heading: 80 }))],
  ])("%s, each harsh manoeuvre is one event and a gentle one is none", (_, track) => {
    const { events, denseKm } = detectEvents(track);
    expect(events.map(({ type }) => type)).toEqual(["harsh_braking", "harsh_acceleration", "harsh_cornering"]);
    events.forEach(({ at, peakG }, index) => {
      expect(Math.abs((at - track[0].at) / 1000 - [20, 43, 66][index])).toBeLessThanOrEqual(1);
      expect(peakG).toBeCloseTo([0.45, 0.45, 0.55][index], 1);
    });
    // By hand: 124 s at 20 m/s, less 23 s at 13.24 m/s and 4 s at 9.81 m/s.
    expect(denseKm).toBeCloseTo(2.136, 1);
  });

  test("sparse points and rough fixes watch no distance, and give no event", () => {
    const dice = new Dice(1, 1);
    const rough = bare(drive(HARSH_LEGS)).map((point) => ({
      ...point,
      latitude: point.latitude + 2e-5 * dice.normal(),
    }));
    for (const track of [drive(HARSH_LEGS, { hertz: 0.2 }), rough, []])
      expect(detectEvents(track)).toEqual({ events: [], denseKm: 0 });
  });

  test("one wrong or missing reading makes no event", () => {
    const steady = drive([[30]]);
    const reading = (max) => fc.option(fc.integer({ min: 0, max }));
    const holds = (index, speedKmh, heading) =>
      detectEvents(steady.with(index, { ...steady[index], speedKmh, heading })).events.length === 0;
    fc.assert(fc.property(fc.nat(30), reading(300), reading(360), holds), { seed: 1, numRuns: 300 });
  });

  test("the simulator's points show its own events, and its trips' distances", () => {
    const design = { seed: 1, period: { from: 20_000, until: 20_030 }, signal: 1, rhythm: 0, claimRate: 1 };
    const [found, drawn, km] = [[], [], [0, 0]];
    for (const policy of [0, 1, 2, 3].map((number) => drawPolicy(design, number))) {
      const trips = drawTrips(policy, 1);
      const events = drawEvents(policy, trips, 1);
      const detections = [...drawPoints(policy, trips, events, 1)].map((track) => detectEvents(track));
      found.push(...detections.flatMap(({ events }) => events.map(({ at, type }) => ({ at, type }))));
      drawn.push(...events.flat());
      trips.forEach((trip, index) => ((km[0] += trip.km), (km[1] += detections[index].denseKm)));
    }
    expect(drawn.length).toBeGreaterThan(15);
    expect(found).toEqual(drawn);
    expect(km[1] / km[0]).toBeCloseTo(1, 2);
  });
});

test.each([
  ["harsh_acceleration", "Harsh Acceleration|Harsh Acceleration (motion based)|RAPID_ACCEL|hardAccelerationEvent"],
  ["harsh_braking", "Harsh Braking|Harsh Braking (motion based)|hard brake|harsh_deceleration|Sudden stop|braking"],
  [
    "harsh_cornering",
    "Harsh Turning|Harsh Turn (motion based)|Harsh Turn Left (motion based)|sharp right turn|cornering",
  ],
  ["speeding", "Speeding|Overspeed|over-speeding start|Speed limit exceeded"],
  ["system", "Distance Event|Timed Event|Network Event|System Event|Reached max speed|Out of max speed|Overspeed end"],
  ["system", "Engine turned on|ignition_off|Handbrake|Turn signal|Accelerometer calibration"],
  ["unclear", "Harsh event|brake level high|lateral acceleration"],
])("these names are %s: %s", (type, names) => {
  for (const name of names.split("|")) expect([name, typeNamed(headerKey(name))]).toEqual([name, type]);
});

test("any name gets an answer", () => {
  const part = fc.oneof(fc.string(), fc.constantFrom("harsh", "turn", "event", "1".repeat(60), "start"));
  const holds = (parts) => /^(harsh_|speeding|system|unclear)/.test(typeNamed(parts.join("")));
  fc.assert(fc.property(fc.array(part), holds), { seed: 1 });
});

describe("what counts", () => {
  const [DAY, MINUTE] = [20_000, 60_000];
  const at = (minute) => DAY * 86_400_000 + minute * MINUTE;
  const trip = (from, to, more = {}) => ({
    ...{ startedAt: at(from), endedAt: at(to), distanceKm: 10, denseKm: null, speedingCount: null },
    ...{ fromPoints: false, counts: true, ...more },
  });
  const traced = { fromPoints: true, denseKm: 8 };
  const event = (minute, detected = false, type = "harsh_braking") => ({ at: at(minute), type, detected });
  const tally = (trips, events, days = { from: DAY, until: DAY + 2 }) =>
    new EventDays(days, Zone.named("UTC"), trips, events).over(days);

  test("a manoeuvre that was reported twice and also detected is one, and two types at one time are two", () => {
    const events = [event(10, true), event(10.1), event(10.1, false, "harsh_cornering"), event(10.12), event(20, true)];
    const { harsh_braking, harsh_cornering } = tally([trip(0, 30, traced)], events);
    expect(harsh_braking).toEqual({ all: 2, reported: 1, watched: 2, watchedKm: 8 });
    expect(harsh_cornering.all).toBe(1);
  });

  test("a trip that is set aside takes its events with it, except the device's own within one that stands", () => {
    const trips = [trip(0, 30), trip(5, 50, { ...traced, counts: false })];
    const { km, harsh_braking } = tally(trips, [event(10), event(20, true), event(40), event(50.5)]);
    expect([km, harsh_braking]).toEqual([10, { all: 1, reported: 1, watched: 0, watchedKm: 0 }]);
  });

  test("an event outside any trip counts only on a day with driving", () => {
    expect(tally([trip(0, 30)], [event(300), event(1500)]).harsh_braking.all).toBe(1);
  });

  test("an event after midnight belongs to the day on which its trip began", () => {
    const [trips, events] = [[trip(1430, 1460), trip(1500, 1510)], [event(1450)]];
    const on = (day) => tally(trips, events, { from: day, until: day + 1 }).harsh_braking.all;
    expect([on(DAY), on(DAY + 1)]).toEqual([1, 0]);
  });

  test("a trip's count of speeding and its speeding events are not added up", () => {
    const trips = [trip(0, 30, { speedingCount: 3 }), trip(40, 50, { speedingCount: 0 }), trip(60, 70)];
    const events = [10, 20, 45, 65].map((minute) => event(minute, false, "speeding"));
    expect(tally(trips, events).speeding).toEqual({ all: 5, reported: 4, watched: 4, watchedKm: 20 });
  });
});
