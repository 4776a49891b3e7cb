import { expect, test } from "vitest";
import { sum } from "../../src/learn/arithmetic.js";
import { pick } from "../../src/learn/dataset.js";
import { probabilityOver } from "../../src/learn/exposure.js";
import { fitFixed } from "../../src/learn/train.js";
import { areaUnderRoc } from "../../src/learn/validation/ranking.js";
import { mixedPolicies, rowsFor } from "./simulate.js";
import { largestGap, serve } from "./support.js";

const settings = { depth: 6, trees: 12, rate: 0.2, seed: 1 };

test("it fits exactly so many trees, the same as a team or alone, and is calibrated on every fifth row", async () => {
  const narrow = mixedPolicies(32_000);
  // Copies tie for every split, and with three threads each belongs to another thread than its original.
  const features = [...narrow.features, ...narrow.features.map((one) => ({ ...one, name: `${one.name} again` }))];
  const data = { ...narrow, features, columns: [...narrow.columns, ...narrow.columns] };
  const { model, report, heldOut } = await fitFixed(data, { ...settings, threads: 3 });
  expect((await fitFixed(data, { ...settings, threads: 1 })).model).toEqual(model);
  expect(model.trees).toHaveLength(12);
  expect([...heldOut.rows.subarray(0, 3)]).toEqual([0, 5, 10]);

  const served = pick(await (await serve(model)).predict(rowsFor(model, data), 32_000), heldOut.rows);
  const chances = served.map((annual, at) => probabilityOver(annual, data.exposure[heldOut.rows[at]]));
  const claimed = pick(data.claimed, heldOut.rows);
  expect(largestGap(served, heldOut.annualProbability)).toBeLessThan(1e-12);
  expect(sum(chances)).toBeCloseTo(sum(claimed), 4);
  expect(report.auc).toBeCloseTo(areaUnderRoc(chances, claimed), 10);
});

test.each([
  [{ depth: 0 }, "The depth must be a whole number from 1 to 16, not 0."],
  [{ trees: 2.5 }, "The number of trees must be a whole number above 0, not 2.5."],
  [{ rate: NaN }, "The rate must be above 0 and at most 1, not NaN."],
])("it refuses %o", async (wrong, message) => {
  await expect(fitFixed(mixedPolicies(500), { ...settings, ...wrong })).rejects.toThrow(message);
});

test("it refuses to calibrate on a fifth that has no claim", async () => {
  const data = mixedPolicies(500);
  const claimed = data.claimed.map((claim, row) => (row % 5 ? claim : 0));
  await expect(fitFixed({ ...data, claimed }, settings)).rejects.toThrow("Every fifth row is held out");
});
