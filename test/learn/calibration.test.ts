import { expect, test } from "vitest";
import { sum } from "../../src/learn/arithmetic.js";
import { calibrate, cautiousSlope, fitPlatt, flatLogOdds } from "../../src/learn/calibration.js";
import { frequencyOf, probabilityOver, sigmoid } from "../../src/learn/exposure.js";
import { chancesOf } from "../../src/learn/likelihood.js";
import { referencePredictions } from "./support.js";

const outcomes = referencePredictions();
const scores = outcomes.probability.map((probability) => 4 * probability);

test("exposure compounds an annual probability", () => {
  expect(probabilityOver(0.1, 2)).toBeCloseTo(1 - 0.9 * 0.9, 15);
  expect(probabilityOver(0.19, 0.5)).toBeCloseTo(0.1, 15);
  expect(frequencyOf(0.5)).toBeCloseTo(Math.LN2, 15);
});

test("over whole years, Platt scaling is logistic regression", () => {
  // scikit-learn 1.9.1: LogisticRegression(C=1e3, tol=1e-12).
  const expected = { slope: expect.closeTo(0.88725, 4), intercept: expect.closeTo(-2.361834, 4) };
  expect(fitPlatt(scores, outcomes)).toEqual(expected);
});

test("over uneven exposures, the slope is the likeliest and the chances add up to the claims", () => {
  const uneven = { ...outcomes, exposure: outcomes.exposure.map((_, row) => ((row % 7) + 1) / 4) };
  const calibration = fitPlatt(scores, uneven);
  // scipy.optimize.minimize on the likelihood of 1 - (1 - p)^exposure.
  expect(calibration.slope).toBeCloseTo(0.888454, 3);
  expect(sum(chancesOf(calibrate(scores, calibration), uneven))).toBeCloseTo(65, 6);
});

test.each([
  ["point the wrong way", scores.map((score) => -score)],
  ["are all the same", scores.map(() => 0.3)],
])("scores that %s give a flat rate", (_, useless) => {
  const { slope, intercept } = fitPlatt(useless, outcomes);
  expect([slope, sigmoid(intercept)]).toEqual([0, expect.closeTo(65 / 200, 8)]);
});

test("scores that part the classes perfectly give a finite slope", () => {
  expect(fitPlatt(Float64Array.from(outcomes.claimed), outcomes).slope).toBeLessThan(30);
});

test.each([1e-3, 0.25, 50])("a flat rate is found from exposures of %f years", (years) => {
  const logOdds = flatLogOdds({ ...outcomes, exposure: outcomes.exposure.map(() => years * 20) });
  expect(probabilityOver(sigmoid(logOdds), years * 20)).toBeCloseTo(65 / 200, 7);
});

test("scores are stretched only on clear evidence", () => {
  const shrunk = (by) => scores.map((score) => score / by);
  expect(cautiousSlope(shrunk(1.3), outcomes)).toBe(1);
  expect(cautiousSlope(shrunk(10), outcomes)).toBeCloseTo(8.87, 0);
});
