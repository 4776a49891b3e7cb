import { boxCoxCap } from "./box-cox.js";
import { cdf, fitExponential, fitGamma, type Distribution } from "./distributions.js";

/** The paper's k. */
const OUTLIER_DEVIATIONS = 2.5;

/** How one behaviour's rates, in events a km, are spread over a segment's drivers. */
export interface Curve {
  /** The rates that are scaled to 0 and to 1. */
  lowest: number;
  highest: number;
  /** The share of drivers at `lowest`, who as a rule are those with no event. */
  shareAtLowest: number;
  /** Of the scaled rates of all the others. */
  distribution: Distribution;
}

export interface Fit extends Curve {
  boxCoxLambda: number;
  /** How many drivers' rates were capped, for the fit alone. */
  capped: number;
  /** Kolmogorov-Smirnov, from the rates as they were. */
  distance: number;
}

/** The share of drivers whose rate is lower. */
export function shareBelow({ lowest, highest, shareAtLowest, distribution }: Curve, rate: number): number {
  if (rate <= lowest) return 0;
  return shareAtLowest + (1 - shareAtLowest) * cdf(distribution, (rate - lowest) / (highest - lowest));
}

/** The widest gap between the curve and the shares of `sorted` rates. */
export function distanceFrom(curve: Curve, sorted: Float64Array): number {
  let distance = 0;
  sorted.forEach((rate, index) => {
    const below = shareBelow(curve, rate);
    const upTo = rate === curve.lowest ? curve.shareAtLowest : below;
    distance = Math.max(distance, below - index / sorted.length, (index + 1) / sorted.length - upTo);
  });
  return distance;
}

/** The nearer of an exponential and a gamma, from rates in order. Undefined if they are too much alike to fit. */
export function fitCurve(sorted: Float64Array): Fit | undefined {
  const positive = sorted.filter((rate) => rate > 0);
  if (!isSpread(positive)) return undefined;
  const { lambda, cap } = boxCoxCap(positive, OUTLIER_DEVIATIONS);
  const [lowest, highest] = [sorted[0], Math.min(cap, sorted[sorted.length - 1])];
  const scaled = sorted
    .filter((rate) => rate > lowest)
    .map((rate) => Math.min(1, (rate - lowest) / (highest - lowest)));
  if (!isSpread(scaled)) return undefined;

  const shareAtLowest = 1 - scaled.length / sorted.length;
  const capped = sorted.filter((rate) => rate > cap).length;
  const [exponential, gamma] = [fitExponential(scaled), fitGamma(scaled)].map((distribution) => {
    const curve = { lowest, highest, shareAtLowest, distribution };
    return { ...curve, boxCoxLambda: lambda, capped, distance: distanceFrom(curve, sorted) };
  });
  return gamma.distance < exponential.distance ? gamma : exponential;
}

/** By more than rounding. */
function isSpread(sorted: Float64Array): boolean {
  return sorted[sorted.length - 1] > 1.001 * sorted[0];
}
