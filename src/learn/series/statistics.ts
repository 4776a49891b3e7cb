import type { SparseSeries } from "./sparse-series.js";
import { Workbench } from "./workbench.js";

export const STATISTICS = [
  "std",
  "max",
  "above_mean",
  "below_mean",
  "complexity",
  "spectral_centroid",
  "autocorrelation",
  "mean_abs_change",
  "c3",
] as const;
export type Statistic = (typeof STATISTICS)[number];

/** Values this close to the mean, as a share of it, differ from it only by rounding. */
const ROUNDING = 1e-12;

let workbench: Workbench | undefined;

/**
 * Writes the statistics of a series of positive values and zeros to `out`, in the order of `STATISTICS`; NaN for one
 * that is undefined. The variance is the population's.
 */
export function describeSeries(series: SparseSeries, withSpectrum: boolean, out: Float64Array): void {
  const { length, count, times, values } = series;
  if (length === 0) return void out.fill(NaN);

  const bench = (workbench ??= new Workbench());
  const dense = bench.series;
  let sum = 0;
  let max = 0;
  for (let entry = 0; entry < count; entry++) {
    const value = values[entry];
    dense[times[entry]] = value;
    sum += value;
    if (value > max) max = value;
  }

  const sums = bench.moments(length, sum / length, (sum / length) * ROUNDING);
  const isConstant = sums[1] + sums[2] === 0;
  const variance = isConstant ? 0 : sums[0] / length;
  out[0] = Math.sqrt(variance);
  out[1] = max;
  out[2] = sums[1];
  out[3] = sums[2];
  out[4] = Math.sqrt(sums[3]);
  out[6] = isConstant ? NaN : sums[5] / ((length - 1) * variance);
  // The paper divides by the length, not by the number of steps.
  out[7] = sums[4] / length;
  out[8] = length > 2 ? sums[6] / (length - 2) : NaN;
  out[5] = !withSpectrum || sum === 0 ? NaN : isConstant ? 0 : bench.spectralCentroid(length);
  for (let entry = 0; entry < count; entry++) dense[times[entry]] = 0;
}
