import { expect, test } from "vitest";
import { actualAgainstExpected, quantileBands } from "../../src/learn/validation/actual-expected.js";
import { metricsOf } from "../../src/learn/validation/metrics.js";
import { rankingCurves } from "../../src/learn/validation/ranking.js";
import { referencePredictions } from "./support.js";

const { probability, ...labels } = referencePredictions();
const metrics = metricsOf(probability, labels, 0.4);

test("the metrics are scikit-learn's, ties included", () => {
  // scikit-learn 1.9.1: roc_auc_score, balanced_accuracy_score(y, p > 0.4), log_loss and brier_score_loss.
  expect(metrics.auc.value).toBeCloseTo(0.7222222222222222, 12);
  expect(metrics.gini.value).toBeCloseTo(0.4444444444444444, 12);
  expect(metrics.balancedAccuracy.value).toBeCloseTo(0.6504273504273503, 12);
  expect(metrics.logLoss.value).toBeCloseTo(0.6059545269709222, 12);
  expect(metrics.brier.value).toBeCloseTo(0.20597222222222222, 12);
});

test("the ROC curve is scikit-learn's, and lift ends at 1", () => {
  const { roc, lift } = rankingCurves(probability, labels.claimed);
  // roc_curve(drop_intermediate=False).
  expect(roc).toHaveLength(51);
  expect(roc[10]).toEqual({ falsePositiveRate: 0.1111111111111111, truePositiveRate: 0.38461538461538464 });
  expect(lift.at(-1)).toEqual({ rowShare: 1, claimShare: 1, lift: 1 });
});

test("with a row to a group, the AUC's interval is DeLong's", () => {
  // The standard error from NumPy, by comparing every pair. It corrects for the sample's size in each class apart.
  expect((metrics.auc.high - metrics.auc.value) / 1.96).toBeCloseTo(0.039291, 3);
});

test("repeating rows within their groups narrows no interval", () => {
  const thrice = (values) => values.constructor.from([...values, ...values, ...values]);
  const repeated = metricsOf(
    thrice(probability),
    { claimed: thrice(labels.claimed), group: thrice(labels.group) },
    0.4,
  );
  for (const name of Object.keys(metrics)) expect(repeated[name].low).toBeCloseTo(metrics[name].low, 10);
});

test("with no claims, what is undefined is null", () => {
  const none = metricsOf(probability, { ...labels, claimed: new Uint8Array(200) }, 0.4);
  expect(none).toMatchObject({ auc: null, gini: null, balancedAccuracy: null });
});

test("actual is set against expected in each band", () => {
  const four = { claimed: Uint8Array.of(1, 0, 0, 1), group: Int32Array.of(0, 1, 2, 3) };
  expect(
    actualAgainstExpected(Float64Array.of(0.5, 0.25, 0.25, 0.75), four, ["van", "car", "car", "van"]),
  ).toMatchObject([
    { band: "car", rows: 2, actual: 0, expected: 0.5, ratio: { value: 0 } },
    { band: "van", rows: 2, actual: 2, expected: 1.25, ratio: { value: 1.6 } },
  ]);
});

test("equal values share a band", () => {
  expect([...quantileBands(Float64Array.of(9, 1, 1, 1, 5, 7), 3)]).toEqual([3, 1, 1, 1, 2, 3]);
});
