import { afterAll, beforeAll, expect, test } from "vitest";
import { observedDays } from "../../src/features/windows.js";
import { daysAfter, tripOn } from "../support/driving.js";
import { Installation } from "../support/installation.js";
import cases from "./fixtures/statistics.json";

let site, features;
const AS_OF = "2026-01-01";

beforeAll(async () => {
  site = await Installation.empty();
  const vehicle = (vehicle_id, enrolled_on) => ({ vehicle_id, time_zone: "UTC", enrolled_on });
  const numpy = cases.map(({ series }, index) => ({
    id: `numpy-${index}`,
    series,
    from: daysAfter(AS_OF, -series.length),
  }));
  site.write("vehicles.csv", [
    vehicle("hand", "2025-12-22"),
    vehicle("parked", "2025-12-01"),
    vehicle("later", "2026-02-01"),
    ...numpy.map(({ id, from }) => vehicle(id, from)),
  ]);
  site.write(
    "hand.csv",
    `vehicle_id,started_at,ended_at,distance_km,road_type,avg_instant_speed_kmh,speed_limit_kmh,speeding_count
hand,2025-12-23T19:30:00Z,2025-12-23T20:30:00Z,70,urban,80,50,4
hand,2025-12-26T21:00:00Z,2025-12-26T21:30:00Z,20,urban,50,50,1
hand,2025-12-26T07:00:00Z,2025-12-26T07:30:00Z,10,,,,
hand,2026-01-01T00:00:00Z,2026-01-01T01:00:00Z,99,urban,99,50,9
`,
  );
  site.write(
    "numpy.csv",
    numpy.flatMap(({ id, series, from }) =>
      series.flatMap((km, day) => (km > 0 ? [tripOn(id, daysAfter(from, day), km)] : [])),
    ),
  );
  await site.json("import vehicles vehicles.csv");
  await site.json("import trips hand.csv numpy.csv");
  await site.json(`features --as-of ${AS_OF} --out features.csv`);
  const numbers = (row) =>
    Object.fromEntries(Object.entries(row).map(([name, text]) => [name, text === "" ? null : Number(text)]));
  features = Object.fromEntries(site.read("features.csv").map(({ vehicle_id, ...row }) => [vehicle_id, numbers(row)]));
});
afterAll(() => site.close());

test("there are 164 static features and nine statistics of each, none of them NaN", () => {
  const names = Object.keys(features.hand);
  expect([names.length, names.filter((name) => !name.includes("__")).length]).toEqual([1640, 164]);
  expect(
    Object.values(features)
      .flatMap(Object.values)
      .filter((value) => value !== null && !Number.isFinite(value)),
  ).toEqual([]);
});

// By hand. The first trip is half in the evening peak and half at night, and 20 km/h over its limit.
test.for(
  Object.entries({
    first_to_last_days: 4,
    active_days: 2,
    activity_index: 0.5,
    mileage: 100,
    driving_time: 120,
    average_trips: 0.75,
    average_speed: 50,
    average_instant_speed: (80 * 60 + 50 * 30) / 90,
    urban_mileage: 90,
    urban_speed_excess: 20,
    urban_speeding_count: 5,
    morning_peak_mileage: 10,
    morning_peak_urban_mileage: 0,
    evening_peak_average_trips: 0.25,
    night_average_trips: 0.25,
    night_urban_mileage: 55,
    night_urban_speed_excess: 10,
    night_urban_speeding_count: 3,
    night_urban_average_instant_speed: 65,
    highway_average_speed: null,
    morning_peak_average_instant_speed: null,
    // Ten enrolled days: 0, 70, 0, 0, 30, 0, 0, 0, 0, 0.
    mileage__std: Math.sqrt(480),
    mileage__below_mean: 8,
    mileage__mean_abs_change: 20,
    average_speed__max: 70,
    active_days__above_mean: 2,
    highway_mileage__autocorrelation: null,
  }),
)("%s is %s", ([name, expected]) => {
  expect(features.hand[name]).toEqual(expected === null ? null : expect.closeTo(expected, 9));
});

test.for([...cases.keys()])("the statistics of stored trips match NumPy's (series %i)", (index) => {
  for (const [statistic, expected] of Object.entries(cases[index].expected)) {
    expect(features[`numpy-${index}`][`morning_urban_mileage__${statistic}`], statistic).toBeCloseTo(expected, 7);
  }
});

test("a vehicle that never drove has zeros, and one not yet enrolled has no series", () => {
  expect(features.parked).toMatchObject({ mileage: 0, average_speed: null, activity_index: null, mileage__std: 0 });
  expect(features.later).toMatchObject({ mileage: 0, mileage__std: null });
});

test("--window sets how far back to look", async () => {
  await site.json(`features --as-of ${AS_OF} --window 6 --out short.csv`);
  expect(site.read("short.csv")[0]).toMatchObject({ vehicle_id: "hand", mileage: "30", mileage__below_mean: "5" });
});

test("a silence of 14 days is observed, and one of 15 is not", () => {
  expect(observedDays([0, 15], { from: 0, until: 100 })).toHaveLength(16);
  expect(observedDays([0, 16, 17], { from: 0, until: 100 })).toEqual([0, 16, 17]);
  expect(observedDays([0, 10, 12], { from: 8, until: 12 })).toEqual([8, 9, 10]);
});
