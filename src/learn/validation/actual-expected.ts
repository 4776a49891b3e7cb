import { sum } from "../arithmetic.js";
import { pick } from "../dataset.js";
import type { ActualExpected } from "../report.js";
import { clusteredVariance, estimateOf } from "./clustered.js";
import type { Labels } from "./metrics.js";

/** Claims against `probability`, which is over each row's exposure, for each band in rising order. */
export function actualAgainstExpected<Band extends number | string>(
  probability: Float64Array,
  { claimed, group }: Labels,
  bands: ArrayLike<Band>,
): ActualExpected<Band>[] {
  const members = new Map<Band, number[]>();
  for (let row = 0; row < probability.length; row++) {
    if (!members.has(bands[row])) members.set(bands[row], []);
    members.get(bands[row])!.push(row);
  }
  const inOrder = [...members].sort(([a], [b]) => (a < b ? -1 : 1));
  return inOrder.map(([band, list]) => {
    const rows = Int32Array.from(list);
    return { band, ...compare(pick(probability, rows), { claimed: pick(claimed, rows), group: pick(group, rows) }) };
  });
}

function compare(probability: Float64Array, { claimed, group }: Labels): Omit<ActualExpected, "band"> {
  const [actual, expected] = [sum(claimed), sum(probability)];
  const residuals = probability.map((chance, row) => claimed[row] - (chance * actual) / expected);
  const observed = clusteredVariance(residuals, group);
  // A band that is short of claims by luck also shows too little spread, so that is scaled up to the expected claims.
  // One more group with a claim keeps the scale sensible where there were none.
  const groupSize = claimed.length / new Set(group).size;
  const variance = Math.max(observed, (expected * (observed + groupSize ** 2)) / (actual + groupSize));
  const ratio = estimateOf(actual / expected, variance / expected ** 2);
  return { rows: claimed.length, actual, expected, ratio, z: (actual - expected) / Math.sqrt(variance) };
}

/** For each value, which of so many equal parts it falls in, from 1 for the lowest. Equal values stay together. */
export function quantileBands(values: Float64Array, parts: number): Int32Array {
  const sorted = values.toSorted();
  const tops = Array.from({ length: parts }, (_, part) => sorted[Math.ceil(((part + 1) * sorted.length) / parts) - 1]);
  return Int32Array.from(values, (value) => tops.findIndex((top) => value <= top) + 1);
}
