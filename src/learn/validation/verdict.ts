import normalCdf from "@stdlib/stats-base-dists-normal-cdf";
import { dot, sum } from "../arithmetic.js";
import { flatLogOdds } from "../calibration.js";
import type { Outcomes } from "../dataset.js";
import { chancesOf, derivativesOf, lossesOf } from "../likelihood.js";
import type { ActualExpected, Verdict } from "../report.js";
import { actualAgainstExpected, quantileBands } from "./actual-expected.js";
import { zScore } from "./clustered.js";

const SIGNIFICANCE = 0.01;
/** To be badly calibrated, claims must be off both by this factor and by so many standard errors. */
const OVERALL = { factor: 1.1, z: 2.58 };
const IN_A_FIFTH = { factor: 1.25, z: 3.29 };
const FIFTHS = ["safest", "second", "middle", "fourth", "riskiest"];

/** Whether a model may be priced on, from its annual log-odds and a flat rate's on held-out rows. */
export function verdictOn(logOdds: Float64Array, flat: Float64Array, outcomes: Outcomes): Verdict {
  const gain = sum(lossesOf(flat, outcomes)) - sum(lossesOf(logOdds, outcomes));
  const pValue = normalCdf(-evidenceOfSignal(logOdds, outcomes), 0, 1);
  const reasons = miscalibrations(logOdds, outcomes);
  if (!(gain > 0 && pValue < 0.5)) {
    reasons.unshift("it does no better than a flat rate on held-out data");
  } else if (!(pValue < SIGNIFICANCE)) {
    const odds = `p = ${pValue.toPrecision(2)}, and it must be under ${SIGNIFICANCE}`;
    reasons.unshift(`its gain over a flat rate on held-out data could be chance (${odds})`);
  }
  return { fit: reasons.length === 0, reasons, gain, pValue };
}

/**
 * The score test of a flat rate against one that follows the model, in standard errors. Were the flat rate true, the
 * model's gain would be negative on average. Measuring from there, not from zero, about doubles a real signal.
 */
function evidenceOfSignal(logOdds: Float64Array, outcomes: Outcomes): number {
  if (logOdds.every((value) => value === logOdds[0]) || new Set(outcomes.claimed).size < 2) return 0;
  const { gradient, curvature } = derivativesOf(logOdds.slice().fill(flatLogOdds(outcomes)), outcomes);
  const centre = dot(curvature, logOdds) / sum(curvature);
  const terms = gradient.map((slope, row) => -slope * (logOdds[row] - centre));
  return zScore(terms, outcomes.group);
}

function miscalibrations(logOdds: Float64Array, outcomes: Outcomes): string[] {
  const probability = chancesOf(logOdds, outcomes);
  const inParts = (parts: number): ActualExpected[] =>
    actualAgainstExpected(probability, outcomes, quantileBands(logOdds, parts));
  const isOff = ({ ratio, z }: ActualExpected, limit: typeof OVERALL): boolean =>
    Math.abs(z) > limit.z && Math.abs(Math.log(ratio.value)) > Math.log(limit.factor);
  const clause = ({ actual, expected }: ActualExpected, where: string): string =>
    `it is badly calibrated, expecting ${Math.round(expected)} claims ${where} where there were ${actual}`;

  const [all] = inParts(1);
  if (isOff(all, OVERALL)) return [clause(all, "in the held-out data")];
  return inParts(5)
    .filter((fifth) => isOff(fifth, IN_A_FIFTH))
    .map((fifth) => clause(fifth, `in the ${FIFTHS[fifth.band - 1]} fifth of the held-out data`));
}
