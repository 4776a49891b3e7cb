import { dot, sum } from "../arithmetic.js";
import type { Outcomes } from "../dataset.js";
import type { Estimate, Metrics } from "../report.js";
import { clusteredMean, clusteredVariance, estimateOf } from "./clustered.js";
import { placements } from "./ranking.js";

export type Labels = Pick<Outcomes, "claimed" | "group">;

/** `probability` is over each row's exposure. Balanced accuracy predicts a claim where it is above `threshold`. */
export function metricsOf(probability: Float64Array, labels: Labels, threshold: number): Metrics {
  const { claimed, group } = labels;
  const isRight = probability.map((chance, row) => +(+(chance > threshold) === claimed[row]));
  const losses = probability.map(
    (chance, row) => -Math.log(Math.max(Number.EPSILON, claimed[row] ? chance : 1 - chance)),
  );
  const squaredErrors = probability.map((chance, row) => (claimed[row] - chance) ** 2);
  // Either class's mean placement is the AUC, and both add to its variance in full (Obuchowski, 1997).
  const auc = meanOfClasses(placements(probability, claimed), labels, 1);
  return {
    auc,
    gini: auc && { value: 2 * auc.value - 1, low: 2 * auc.low - 1, high: 2 * auc.high - 1 },
    balancedAccuracy: meanOfClasses(isRight, labels, 1 / 2),
    logLoss: clusteredMean(losses, group),
    brier: clusteredMean(squaredErrors, group),
  };
}

/** The mean of the two classes' means. `influence` is how much an error in either one moves it. */
function meanOfClasses(values: Float64Array, { claimed, group }: Labels, influence: number): Estimate | null {
  const counts = [claimed.length - sum(claimed), sum(claimed)];
  if (counts.includes(0)) return null;
  const ofClaims = dot(values, claimed);
  const means = [(sum(values) - ofClaims) / counts[0], ofClaims / counts[1]];
  const terms = values.map((value, row) => (influence * (value - means[claimed[row]])) / counts[claimed[row]]);
  return estimateOf((means[0] + means[1]) / 2, clusteredVariance(terms, group), 1);
}
