// Standard errors that take a group, not a row, as the independent unit.
import { dot, mean, sum } from "../arithmetic.js";
import type { Estimate } from "../report.js";

const NORMAL_975 = 1.959963984540054;

/** The variance of the sum of these terms, each of which has a mean of zero. */
export function clusteredVariance(terms: Float64Array, group: Int32Array): number {
  const byGroup = new Map<number, number>();
  terms.forEach((term, row) => byGroup.set(group[row], (byGroup.get(group[row]) ?? 0) + term));
  const totals = [...byGroup.values()];
  return (dot(totals, totals) * totals.length) / Math.max(1, totals.length - 1);
}

export function estimateOf(value: number, variance: number, most = Infinity): Estimate {
  const margin = NORMAL_975 * Math.sqrt(variance);
  return { value, low: Math.max(0, value - margin), high: Math.min(most, value + margin) };
}

function varianceOfSum(values: Float64Array, group: Int32Array): number {
  const centre = mean(values);
  const deviations = values.map((value) => value - centre);
  return clusteredVariance(deviations, group);
}

/** Of values that are never negative. */
export function clusteredMean(values: Float64Array, group: Int32Array): Estimate {
  return estimateOf(mean(values), varianceOfSum(values, group) / values.length ** 2);
}

/** How many standard errors the values' sum lies above zero. */
export function zScore(values: Float64Array, group: Int32Array): number {
  const variance = varianceOfSum(values, group);
  return variance > 0 ? sum(values) / Math.sqrt(variance) : 0;
}

/** By how many standard errors the first losses are lower than the second, row for row. */
export function advantageOf(losses: Float64Array, rival: Float64Array, group: Int32Array): number {
  const gains = rival.map((loss, row) => loss - losses[row]);
  return zScore(gains, group);
}
