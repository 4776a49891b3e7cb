import { beforeAll, describe, expect, test } from "vitest";
import { mean, sum } from "../../src/learn/arithmetic.js";
import { logit, probabilityOver } from "../../src/learn/exposure.js";
import { dealGroups } from "../../src/learn/selection/folds.js";
import { refit, trainModel } from "../../src/learn/train.js";
import { mixedPolicies, randomSource, rowsFor } from "./simulate.js";
import { serve } from "./support.js";

const pricing = { recipe: "pricing", seed: 1, threads: 2 };
const predict = async (model, data) => (await serve(model)).predict(rowsFor(model, data), data.claimed.length);
const meanError = (annual, truth) => mean(annual.map((value, row) => Math.abs(logit(value) - logit(truth[row]))));

/** Takes the first feature out of the table, and offers it as one family beside another of pure noise. */
function hidingMileage(data) {
  const { normal } = randomSource(7);
  const families = async (kept) => [
    {
      name: "noise",
      features: kept.map(({ name }) => ({ name: `${name} noise` })),
      columns: kept.map(() => data.columns[0].map(normal)),
    },
    { name: "hidden", features: data.features.slice(0, 1), columns: data.columns.slice(0, 1) },
  ];
  return [{ ...data, features: data.features.slice(1), columns: data.columns.slice(1) }, families];
}

describe("the pricing recipe, on simulated policies", () => {
  const data = mixedPolicies(8000);
  let trained;
  beforeAll(async () => {
    trained = await trainModel(data, { ...pricing, baselineFeature: "mileage" });
  });

  test("recovers the true risk of fresh policies", async () => {
    const fresh = mixedPolicies(3000, 2);
    const flat = fresh.truth.map(() => mean(fresh.truth));
    expect(meanError(await predict(trained.model, fresh), fresh.truth)).toBeLessThan(
      0.3 * meanError(flat, fresh.truth),
    );
  });

  test("expects as many claims as there were", async () => {
    const chances = (await predict(trained.model, data)).map((annual, row) =>
      probabilityOver(annual, data.exposure[row]),
    );
    expect(sum(chances)).toBeCloseTo(sum(data.claimed), 3);
  });

  test("is fit, and ranks with the GLM above mileage alone and a flat rate", () => {
    const { model, glm, baseline, flat } = trained.report.performance;
    expect(trained.report.verdict).toMatchObject({ fit: true, reasons: [] });
    expect(Math.max(model.logLoss.value, glm.logLoss.value)).toBeLessThan(baseline.logLoss.value);
    expect(baseline.logLoss.value).toBeLessThan(flat.logLoss.value);
    expect(trained.report.gains[0].feature).toBe("mileage");
  });

  test("gives plain JSON", () => {
    const { model, report } = trained;
    expect(JSON.parse(JSON.stringify({ model, report }))).toEqual({ model, report });
  });

  test("gives the same model and report on one thread", async () => {
    const { model, report } = await trainModel(data, { ...pricing, baselineFeature: "mileage", threads: 1 });
    expect({ model, report }).toEqual({ model: trained.model, report: trained.report });
  });

  test("lets nothing about a held-out row reach the choices or the other held-out predictions", async () => {
    const changed = trained.heldOut.rows.subarray(1000);
    const exposure = data.exposure.slice();
    for (const row of changed) exposure[row] = data.claimed[row] ? 0.01 : 5;
    const { report, heldOut } = await trainModel({ ...data, exposure }, pricing);
    expect([report.settings, report.selection]).toEqual([trained.report.settings, trained.report.selection]);
    expect(heldOut).toEqual(trained.heldOut);
  });

  test("can be refitted on earlier rows to predict later ones", async () => {
    const division = { train: data.group.subarray(0, 6000), test: data.group.subarray(6000), threads: 1 };
    const { annualProbability } = await refit(trained.inputs, trained.report.settings, division);
    expect(meanError(annualProbability, data.truth.subarray(6000))).toBeLessThan(0.25);
  });
});

test("on pure chance the model is nearly flat, and refused", async () => {
  const data = mixedPolicies(4000);
  const chance = { ...data, columns: mixedPolicies(4000, 2).columns };
  const { model, report } = await trainModel(chance, pricing);
  const annual = await predict(model, chance);
  expect(report.verdict.fit).toBe(false);
  expect(meanError(annual, annual.slice().fill(mean(annual)))).toBeLessThan(0.06);
});

test("a family is taken only if it tells something new", async () => {
  const [data, families] = hidingMileage(mixedPolicies(6000));
  const { report, inputs } = await trainModel(data, { ...pricing, families });
  expect(report.selection.families).toMatchObject([
    { name: "noise", taken: false },
    { name: "hidden", taken: true },
  ]);
  expect(report.gains).toContainEqual(expect.objectContaining({ feature: "mileage", family: "hidden" }));
  expect(inputs.features.map(({ name }) => name)).toContain("mileage");
});

test("the paper's recipe uses its settings, and Platt scaling tames its overconfidence", async () => {
  const [data, families] = hidingMileage(mixedPolicies(1200));
  const { model, report } = await trainModel(data, { ...pricing, recipe: "paper", families });
  const ratioOf = (deciles) => sum(deciles.map(({ actual }) => actual)) / sum(deciles.map(({ expected }) => expected));
  expect(report.settings).toMatchObject({ depth: 10, trees: 500, rate: 0.01, balanced: true, monotone: false });
  expect([report.selection.folds, model.trees.length]).toEqual([10, 500]);
  expect(model.calibration.slope).toBeLessThan(0.7);
  expect(Math.abs(ratioOf(report.deciles.after) - 1)).toBeLessThan(0.1);
});

test("folds never part a group, and share the claims evenly", () => {
  const data = mixedPolicies(2000);
  const group = data.group.map((row) => 1000 - (row % 400) * 7);
  const folds = dealGroups({ ...data, group }, data.group, 4, 1);
  expect(folds.map((rows) => new Set(rows.map((row) => group[row])).size)).toEqual([100, 100, 100, 100]);
  const claims = folds.map((rows) => sum(rows.map((row) => data.claimed[row])));
  expect(Math.max(...claims) - Math.min(...claims)).toBeLessThanOrEqual(5);
});

test("too few claims, or no exposure, is an error that says what is needed", async () => {
  await expect(trainModel(mixedPolicies(50), pricing)).rejects.toThrow(
    /at least 20 .* with a claim .* there are \d+ with/,
  );
  const data = mixedPolicies(500);
  await expect(trainModel({ ...data, exposure: data.exposure.with(2, 0) }, pricing)).rejects.toThrow("is 0 in row 3");
  const tooBrief = { ...data, exposure: data.exposure.map((years) => years / 365) };
  await expect(trainModel(tooBrief, pricing)).rejects.toThrow("give exposure in years");
});
