import type { SparseSeries } from "./sparse-series.js";
import { spectralCentroid } from "./spectral-centroid.js";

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

/**
 * Writes the statistics of a series of positive values and zeros to `out`, in the order of `STATISTICS`; NaN for one
 * that is undefined. The variance is the population's. The work grows with the values that are not zero.
 */
export function describeSeries(series: SparseSeries, withSpectrum: boolean, out: Float64Array): void {
  const { length, count, times, values } = series;
  if (length === 0) return void out.fill(NaN);

  let sum = 0;
  let max = 0;
  for (let entry = 0; entry < count; entry++) {
    sum += values[entry];
    max = Math.max(max, values[entry]);
  }
  const mean = sum / length;
  const zeros = length - count;

  let squares = zeros * mean * mean;
  let above = 0;
  let below = count > 0 ? zeros : 0;
  let squaredSteps = 0;
  let steps = 0;
  let lagged = 0;
  let triples = 0;
  let zeroPairs = length - 1;
  for (let entry = 0; entry < count; entry++) {
    const time = times[entry];
    const value = values[entry];
    const centred = value - mean;
    squares += centred * centred;
    above += +(centred > mean * ROUNDING);
    below += +(centred < -mean * ROUNDING);

    // Each pair of neighbours is counted at its later value, unless that is a zero.
    const previous = entry > 0 && times[entry - 1] === time - 1 ? values[entry - 1] : 0;
    if (time > 0) {
      squaredSteps += (value - previous) * (value - previous);
      steps += Math.abs(value - previous);
      lagged += centred * (previous - mean);
      zeroPairs--;
    }
    if (time < length - 1 && !(entry + 1 < count && times[entry + 1] === time + 1)) {
      squaredSteps += value * value;
      steps += value;
      lagged -= centred * mean;
      zeroPairs--;
    }
    if (entry > 1 && times[entry - 2] === time - 2) triples += value * previous * values[entry - 2];
  }

  const isConstant = above + below === 0;
  const variance = isConstant ? 0 : squares / length;
  out[0] = Math.sqrt(variance);
  out[1] = max;
  out[2] = above;
  out[3] = below;
  out[4] = Math.sqrt(squaredSteps);
  out[5] = !withSpectrum ? NaN : isConstant && count > 0 ? 0 : spectralCentroid(series);
  out[6] = isConstant ? NaN : (lagged + zeroPairs * mean * mean) / ((length - 1) * variance);
  // The paper divides by the length, not by the number of steps.
  out[7] = steps / length;
  out[8] = length > 2 ? triples / (length - 2) : NaN;
}
