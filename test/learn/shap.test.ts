import fc from "fast-check";
import { expect, test } from "vitest";
import { sum } from "../../src/learn/arithmetic.js";
import { binColumns } from "../../src/learn/boost/bins.js";
import { logit } from "../../src/learn/exposure.js";
import { expectedLogOdds } from "../../src/learn/model.js";
import { Explainer } from "../../src/learn/shap/explainer.js";
import { pack } from "../../src/learn/shap/pack.js";
import { mainEffects } from "../../src/learn/validation/main-effects.js";
import { mixedPolicies, rowsFor } from "./simulate.js";
import { anyModel, anyRow, boostOn, largestGap, SEEDED, serve } from "./support.js";

const factorial = (n) => (n < 2 ? 1 : n * factorial(n - 1));

/** Shapley's definition, over every subset of the features. */
function bruteForce(model, row) {
  const subsets = [...Array(2 ** row.length).keys()];
  const worth = subsets.map((subset) => expectedLogOdds(model, (one) => ((subset >> one) & 1 ? row[one] : undefined)));
  return Array.from(row, (_, feature) => {
    const without = subsets.filter((subset) => !((subset >> feature) & 1));
    const shares = without.map((subset) => {
      const size = subset.toString(2).replaceAll("0", "").length;
      const weight = (factorial(size) * factorial(row.length - size - 1)) / factorial(row.length);
      return weight * (worth[subset | (1 << feature)] - worth[subset]);
    });
    return sum(shares);
  });
}

test("a stump credits its feature with the step from the mean", () => {
  const [left, right] = [
    { value: -1, cover: 3 },
    { value: 3, cover: 1 },
  ];
  const stump = { feature: 1, rule: { threshold: 0, missingLeft: false }, cover: 4, left, right };
  const model = {
    features: [{ name: "a" }, { name: "b" }],
    trees: [stump],
    calibration: { slope: 0.5, intercept: -2 },
  };
  // The mean leaf is (3 x -1 + 3) / 4 = 0.
  const values = new Explainer(pack(model)).explain(Float32Array.of(9, 0, 9, NaN), 2);
  expect(largestGap([0, -0.5, 0, 1.5], values)).toBeLessThan(1e-14);
});

test("values are Shapley's, with missing values, categories and repeated features", () => {
  const agrees = (model, row) => {
    expect(largestGap(bruteForce(model, row), new Explainer(pack(model)).explain(row, 1))).toBeLessThan(1e-12);
  };
  fc.assert(fc.property(anyModel, anyRow, agrees), SEEDED);
});

test("at depth 10 and 500 trees they are still exact, add up to ONNX Runtime's answer, and are the same in threads", async () => {
  const data = mixedPolicies(700);
  const { model } = await boostOn(data, { depth: 10, trees: 500, rate: 0.05, leastCurvature: 0.1 });
  const predictor = await serve(model);
  const [rows, count, width] = [rowsFor(model, data), 131, model.features.length];
  const values = predictor.explain(rows, count);
  const totals = Array.from({ length: count }, (_, row) => sum(values.subarray(row * width, (row + 1) * width)));
  const logOdds = (await predictor.predict(rows, count)).map(
    (probability) => logit(probability) - predictor.baseLogOdds,
  );
  expect(largestGap(totals, logOdds)).toBeLessThan(1e-9);
  expect(largestGap(bruteForce(model, rows.subarray(0, width)), values)).toBeLessThan(1e-10);
  expect(await predictor.explainInThreads(rows, count)).toEqual(values);
});

test("a main effect is the mean log-odds with that feature alone known", async () => {
  const data = mixedPolicies(2000);
  const { model } = await boostOn(data, { depth: 5 });
  mainEffects(model, await binColumns(data)).forEach(({ points }, feature) => {
    for (const { value, logOdds } of points) {
      const number = typeof value === "string" ? data.features[feature].categories.indexOf(value) : (value ?? NaN);
      const known = expectedLogOdds(model, (one) => (one === feature ? number : undefined));
      expect(logOdds).toBeCloseTo(known - expectedLogOdds(model), 10);
    }
  });
});
