import { dot, mean, sum } from "./arithmetic.js";
import type { Outcomes } from "./dataset.js";
import { logit } from "./exposure.js";
import { chancesOf, derivativesOf, lossesOf } from "./likelihood.js";
import { advantageOf } from "./validation/clustered.js";

/** Annual log-odds = intercept + slope x score. */
export interface Calibration {
  slope: number;
  intercept: number;
}

const MOST_STEPS = 50;
/** In standard errors of the gain in likelihood. */
const CLEAR_EVIDENCE = 1.5;
/** Keeps the slope finite where the scores part the classes perfectly, and is too weak to matter elsewhere. */
const SLOPE_PENALTY = 1e-3;

export function calibrate(scores: Float64Array, { slope, intercept }: Calibration): Float64Array {
  return scores.map((score) => intercept + slope * score);
}

/** Platt scaling under the exposure likelihood, on scores that were not trained on these rows. */
export function fitPlatt(scores: Float64Array, outcomes: Outcomes): Calibration {
  const lossAt = (at: Calibration): number =>
    sum(lossesOf(calibrate(scores, at), outcomes)) + (SLOPE_PENALTY * at.slope ** 2) / 2;
  let best = { slope: 0, intercept: flatLogOdds(outcomes) };
  let least = lossAt(best);
  let step = newtonStep(scores, outcomes, best);
  for (let tries = 0; tries < MOST_STEPS && Math.hypot(step.slope, step.intercept) > 1e-6; tries++) {
    const next = { slope: best.slope + step.slope, intercept: best.intercept + step.intercept };
    const loss = lossAt(next);
    if (loss < least) [best, least, step] = [next, loss, newtonStep(scores, outcomes, next)];
    else step = { slope: step.slope / 2, intercept: step.intercept / 2 };
  }
  // A negative slope would turn the model, and its monotone constraints, upside down on the strength of noise.
  return levelled(best.slope > 1e-6 ? best.slope : 0, scores, outcomes);
}

/**
 * Platt's slope, for scores that are already log-odds. Early stopping has left those at about the right scale, so they
 * are stretched only on clear evidence. Otherwise a few trees of noise could be blown up into real price differences.
 */
export function cautiousSlope(scores: Float64Array, outcomes: Outcomes): number {
  const platt = fitPlatt(scores, outcomes);
  if (platt.slope <= 1) return platt.slope;
  const [stretched, plain] = [platt, levelled(1, scores, outcomes)].map((one) =>
    lossesOf(calibrate(scores, one), outcomes),
  );
  return advantageOf(stretched, plain, outcomes.group) > CLEAR_EVIDENCE ? platt.slope : 1;
}

function newtonStep(scores: Float64Array, outcomes: Outcomes, from: Calibration): Calibration {
  const { gradient, curvature } = derivativesOf(calibrate(scores, from), outcomes);
  // About their weighted mean, the slope's step and the intercept's are independent.
  const centre = dot(curvature, scores) / sum(curvature);
  const centred = scores.map((score) => score - centre);
  const squares = centred.map((score) => score * score);
  const slope = -(dot(gradient, centred) + SLOPE_PENALTY * from.slope) / (dot(curvature, squares) + SLOPE_PENALTY);
  return { slope, intercept: -sum(gradient) / sum(curvature) - slope * centre };
}

/** The calibration with this slope whose mean chance over the rows' exposures is `share`: by default, the true one. */
export function levelled(
  slope: number,
  scores: Float64Array,
  outcomes: Outcomes,
  share = mean(outcomes.claimed),
): Calibration {
  const excessAt = (intercept: number): number =>
    logit(mean(chancesOf(calibrate(scores, { slope, intercept }), outcomes))) - logit(share);
  // The secant method, which falls back on bisection when it leaves the bracket.
  let [low, high] = [-Infinity, Infinity];
  let intercept = logit(share) - slope * mean(scores);
  let excess = excessAt(intercept);
  let steepness = 1;
  for (let tries = 0; tries < MOST_STEPS && Math.abs(excess) > 1e-9; tries++) {
    if (excess > 0) high = intercept;
    else low = intercept;
    const guess = intercept - Math.sign(excess) * Math.min(5, Math.abs(excess / steepness));
    const next = guess > low && guess < high ? guess : (low + high) / 2;
    const nextExcess = excessAt(next);
    [steepness, intercept, excess] = [(nextExcess - excess) / (next - intercept), next, nextExcess];
  }
  return { slope, intercept };
}

/** The annual log-odds of a flat rate. */
export function flatLogOdds(outcomes: Outcomes, share?: number): number {
  return levelled(0, new Float64Array(outcomes.claimed.length), outcomes, share).intercept;
}
