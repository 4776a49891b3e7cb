// The likelihood of a claim over an exposure, as a function of annual log-odds. kernels/gradients.ts has it in SIMD.
import type { Outcomes } from "./dataset.js";
import { sigmoid } from "./exposure.js";

// Beyond these a probability rounds to 0 or 1, and a loss becomes infinite.
const MOST_LOG_ODDS = 30;
const MOST_CLAIMS = 30;

function bounded(logOdds: number): number {
  return Math.max(-MOST_LOG_ODDS, Math.min(MOST_LOG_ODDS, logOdds));
}

function expectedClaims(logOdds: number, years: number): number {
  return Math.min(MOST_CLAIMS, years * Math.log1p(Math.exp(bounded(logOdds))));
}

/** Each row's chance of a claim over its own exposure. */
export function chancesOf(logOdds: Float64Array, { exposure }: Outcomes): Float64Array {
  return logOdds.map((value, row) => -Math.expm1(-expectedClaims(value, exposure[row])));
}

/** Each row's negative log-likelihood. */
export function lossesOf(logOdds: Float64Array, { claimed, exposure }: Outcomes): Float64Array {
  return logOdds.map((value, row) => {
    const claims = expectedClaims(value, exposure[row]);
    return claimed[row] ? -Math.log(-Math.expm1(-claims)) : claims;
  });
}

/** The gradient of each row's loss, and its expected curvature (Fisher's information). */
export function derivativesOf(
  logOdds: Float64Array,
  { claimed, exposure }: Outcomes,
): { gradient: Float64Array; curvature: Float64Array } {
  const gradient = new Float64Array(logOdds.length);
  const curvature = new Float64Array(logOdds.length);
  for (let row = 0; row < logOdds.length; row++) {
    const slope = exposure[row] * sigmoid(bounded(logOdds[row]));
    const perOdds = slope / Math.expm1(expectedClaims(logOdds[row], exposure[row]));
    gradient[row] = claimed[row] ? -perOdds : slope;
    curvature[row] = slope * perOdds;
  }
  return { gradient, curvature };
}
