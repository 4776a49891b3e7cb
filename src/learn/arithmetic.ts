export type Range = [lowest: number, highest: number];

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at];
  return total;
}

export function mean(values: ArrayLike<number>): number {
  return sum(values) / values.length;
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += a[at] * b[at];
  return total;
}

export function clamp(value: number, lowest: number, highest: number): number {
  return Math.min(highest, Math.max(lowest, value));
}

/** The sum of the squared errors, once each prediction is brought within the range. */
export function errorWithin(range: Range, predictions: Float64Array, targets: ArrayLike<number>): number {
  return predictions.reduce((total, value, at) => total + (clamp(value, ...range) - targets[at]) ** 2, 0);
}

/** The index of the first of the least values. */
export function indexOfLeast(values: number[]): number {
  return values.indexOf(Math.min(...values));
}
