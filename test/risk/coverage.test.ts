import { expect, test } from "vitest";
import { completeDays } from "../../src/risk/training/coverage.js";
import { forwardCutOffs } from "../../src/risk/training/cut-offs.js";
import { outcomeOver } from "../../src/risk/training/insured-periods.js";

const daysOf = (extracts, asOf, key = 1) =>
  completeDays(
    extracts.map(([from, until, lastVehicleKey = 9]) => ({ from, until, lastVehicleKey })),
    key,
    asOf,
  ).map(({ from, until }) => [from, until]);

test("exposure ends 60 days before the earlier of an extract's end and asOf", () => {
  expect(daysOf([[0, 400]], 1_000)).toEqual([[0, 340]]);
  expect(daysOf([[0, 400]], 300)).toEqual([[0, 240]]);
  expect(daysOf([[0, 50]], 300)).toEqual([]);
});

test("extracts that follow each other lose 60 days once, and a hole between them is no exposure", () => {
  expect(
    daysOf(
      [
        [0, 100],
        [100, 200],
        [205, 290],
        [292, 300],
      ],
      1_000,
    ),
  ).toEqual([
    [0, 200],
    [205, 240],
  ]);
  expect(
    daysOf(
      [
        [0, 100],
        [300, 400],
      ],
      1_000,
    ),
  ).toEqual([
    [0, 40],
    [300, 340],
  ]);
});

test("an extract says nothing of vehicles that were enrolled after it was imported", () => {
  expect(daysOf([[0, 400, 9]], 1_000, 10)).toEqual([]);
});

test("a row's claims come after its features, within a year, and count with their exposure", () => {
  const period = { vehicle: { id: "a" }, firstSignal: 0, exposed: [{ from: 0, until: 670 }], claimDays: [20, 500] };
  const cutOffs = forwardCutOffs(period);
  const first = cutOffs[0].asOf;
  expect(first).toBeGreaterThanOrEqual(30);
  expect(first).toBeLessThan(60);
  expect(cutOffs.slice(0, 3).map(({ asOf }) => asOf)).toEqual([first, 2 * first, 4 * first]);
  for (const { asOf, claims } of cutOffs) {
    expect(outcomeOver(period, claims)).toEqual({
      claimed: asOf <= 500 && 500 < asOf + 365,
      years: Math.min(365, 670 - asOf) / 365,
    });
  }
});
