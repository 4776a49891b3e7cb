// The drives here are simulated.
import fc from "fast-check";
import { expect, test } from "vitest";
import { HOUR_MS } from "../../src/common/calendar.js";
import { chunksOf } from "../../src/common/collections.js";
import { decideExclusion, requestExclusion } from "../../src/telemetry/exclusions.js";
import { commute, MORNING, useGarage } from "./support.js";

const garage = useGarage();
const G_KMH = 9.80665 * 3.6;
const SHORT = [["urban", 3]];

/** A speed that swings once a minute, for ten minutes. Its acceleration has a deviation of swing x 2π / 60 / √2. */
function wave(vehicleId, { mean, swing, hz = 1, startedAt = MORNING }) {
  return Array.from({ length: 600 * hz }, (_, index) => ({
    vehicleId,
    recordedAt: new Date(startedAt + (1000 * index) / hz),
    speedKmh: mean + swing * Math.sin((2 * Math.PI * index) / hz / 60),
  }));
}
const deviation = (swing) => (swing * 2 * Math.PI) / 60 / Math.SQRT2 / G_KMH;

test.each([0.5, 1, 10])("at %d Hz, the indexes are those worked out by hand", async (hz) => {
  const id = `wave ${hz}`;
  await garage.record(wave(id, { mean: 30, swing: 20, hz }));
  expect(await garage.style(id)).toMatchObject({ highwayAggressiveness: null, isMoreAggressiveOnHighways: null });
  await garage.record(wave(id, { mean: 120, swing: 25, hz, startedAt: MORNING + HOUR_MS }));
  const style = await garage.style(id);
  expect(style.urbanAggressiveness / deviation(20)).toBeCloseTo(1, 1.5);
  expect(style.highwayAggressiveness / deviation(25)).toBeCloseTo(1, 1.5);
  expect(style).toMatchObject({ isMoreAggressiveOnHighways: true, drives: 2, separation: null });
});

test("one drive is parted into its 13 minutes of town and 12 of highway", async () => {
  await garage.record(commute("mixed"));
  const style = await garage.style("mixed");
  expect(Math.abs(style.highwaySeconds - 12 * 60)).toBeLessThan(40);
  expect(style.separation).toBeGreaterThan(0.6);
  expect(style.isMoreAggressiveOnHighways).toBe(false);
});

test("lost answers and an hour of idling leave the index alone", async () => {
  const drive = wave("noisy", { mean: 60, swing: 10 });
  for (let at = 50; at < 600; at += 100) drive[at].speedKmh = at % 200 === 50 ? 0 : 255;
  const idling = wave("noisy", { mean: 0, swing: 0, hz: 1, startedAt: MORNING - HOUR_MS });
  await garage.record([...idling, ...drive]);
  expect((await garage.style("noisy")).urbanAggressiveness / deviation(10)).toBeCloseTo(1, 1.5);
});

test("speeds that are too far apart give no index", async () => {
  await garage.record(wave("sparse", { mean: 30, swing: 20, hz: 0.1 }));
  expect(await garage.style("sparse")).toMatchObject({ code: "INSUFFICIENT_DATA" });
});

test("any batches, in any order, give the same drives", async () => {
  const overMidnight = (id) => commute(id, { startedAt: Date.parse("2024-03-01T23:45Z") });
  await garage.record(overMidnight("whole"));
  const expected = await garage.drives("whole");
  expect(expected).toHaveLength(2);
  let run = 0;
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray([0, 1, 2, 3, 4], { minLength: 5 }), async (order) => {
      const id = `batched ${run++}`;
      const batches = [...chunksOf(overMidnight(id), 330)];
      for (const index of order) await garage.record(batches[index].toReversed());
      expect(await garage.drives(id)).toEqual(expected);
    }),
    { seed: 1, numRuns: 3 },
  );
  const { dataVersion } = await garage.vehicle("whole");
  expect(await garage.record(overMidnight("whole"))).toMatchObject({ stored: 0 });
  expect((await garage.vehicle("whole")).dataVersion).toBe(dataVersion);
});

test("asOf knows nothing after the local midnight before it", async () => {
  await garage.enrol("late", { timeZone: "Asia/Kolkata" });
  await garage.record(wave("late", { mean: 30, swing: 20, startedAt: Date.parse("2024-03-01T23:56+05:30") }));
  expect(await garage.style("late", "2024-03-01")).toMatchObject({ code: "INSUFFICIENT_DATA" });
  expect(await garage.style("late", "2024-03-02")).toMatchObject({ urbanSeconds: 4 * 60 - 2 });
  expect(await garage.style("late", "2024-03-03")).toMatchObject({ urbanSeconds: 10 * 60 - 4 });
});

test("a drive is left out only while its exclusion is granted", async () => {
  await garage.record([0, HOUR_MS].flatMap((ms) => commute("lent", { route: SHORT, startedAt: MORNING + ms })));
  const span = { from: MORNING, to: MORNING + HOUR_MS / 2 };
  const { id } = await requestExclusion(garage.store, await garage.vehicle("lent"), span, null);
  const counts = [(await garage.style("lent")).drives];
  for (const grant of [true, false]) {
    await decideExclusion(garage.store, id, grant, "tester");
    counts.push((await garage.style("lent")).drives);
  }
  expect(counts).toEqual([2, 1, 2]);
});

test("a corrected zone moves times that had no offset, even once their samples are dropped", async () => {
  const rows = commute("", { route: SHORT }).map(
    ({ recordedAt, speedKmh }) => `${recordedAt.toISOString()},${speedKmh}`,
  );
  const lines = [
    "time,speed",
    ...rows.map((row) => row.replace("Z", "")),
    ...rows.map((row) => row.replace("T08", "T20")),
  ];
  await garage.import("right", lines, { timeZone: "Asia/Tokyo" });
  for (const id of ["wrong", "dropped"]) await garage.import(id, lines);
  await garage.site.sql("DELETE FROM obd_hours WHERE vehicle_key = $1", [(await garage.vehicle("dropped")).key]);
  for (const id of ["wrong", "dropped"]) {
    await garage.enrol(id, { timeZone: "Asia/Tokyo" });
    expect(await garage.drives(id)).toEqual(await garage.drives("right"));
  }
  expect(await garage.samples("wrong")).toEqual(await garage.samples("right"));
});

test("a vehicle that its log enrols starts on the log's first day", async () => {
  await garage.record(commute("unknown", { route: SHORT }));
  expect((await garage.vehicle("unknown")).enrolments[0].enrolledOn).toBe(Math.floor(MORNING / (24 * HOUR_MS)));
});
