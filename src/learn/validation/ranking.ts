import { dot, sum } from "../arithmetic.js";
import { indexesUpTo, type Outcomes } from "../dataset.js";
import type { LiftPoint, RocPoint } from "../report.js";

const CURVE_POINTS = 100;

/** Visits each set of rows with equal predictions, the riskiest first, with its number of claims. */
function forEachTie(
  predicted: Float64Array,
  claimed: Uint8Array,
  visit: (order: Int32Array, start: number, end: number, claims: number) => void,
): void {
  const order = indexesUpTo(predicted.length).sort((a, b) => predicted[b] - predicted[a]);
  for (let start = 0, end = 0; start < order.length; start = end) {
    let claims = 0;
    do claims += claimed[order[end++]];
    while (end < order.length && predicted[order[end]] === predicted[order[start]]);
    visit(order, start, end, claims);
  }
}

/** For each row, the share of the other class against which it is ranked rightly, a tie counting half (DeLong). */
export function placements(predicted: Float64Array, claimed: Uint8Array): Float64Array {
  const allClaims = sum(claimed);
  const shares = new Float64Array(predicted.length);
  let claimsAbove = 0;
  forEachTie(predicted, claimed, (order, start, end, claims) => {
    const ofClaims = (claimsAbove + claims / 2) / allClaims;
    const ofOthers = 1 - (start - claimsAbove + (end - start - claims) / 2) / (claimed.length - allClaims);
    for (let at = start; at < end; at++) shares[order[at]] = claimed[order[at]] ? ofOthers : ofClaims;
    claimsAbove += claims;
  });
  return shares;
}

/** NaN unless there are rows both with and without a claim. */
export function areaUnderRoc(predicted: Float64Array, claimed: Uint8Array): number {
  return dot(placements(predicted, claimed), claimed) / sum(claimed);
}

/**
 * The AUC of annual probabilities, with each row that had no claim weighted by its exposure, as those with one already
 * are by chance. Unlike that of probabilities over exposure, it is 0.5 for a flat rate.
 */
export function annualAuc(annual: Float64Array, { claimed, exposure }: Outcomes): number {
  let [claimsAbove, concordant, safeYears] = [0, 0, 0];
  forEachTie(annual, claimed, (order, start, end, claims) => {
    const years = sum(Array.from(order.subarray(start, end), (row) => (claimed[row] ? 0 : exposure[row])));
    concordant += years * (claimsAbove + claims / 2);
    claimsAbove += claims;
    safeYears += years;
  });
  return concordant / (claimsAbove * safeYears);
}

/** Each has a point at about every hundredth of the rows. Both are empty unless both classes occur. */
export function rankingCurves(predicted: Float64Array, claimed: Uint8Array): { roc: RocPoint[]; lift: LiftPoint[] } {
  const allClaims = sum(claimed);
  if (allClaims === 0 || allClaims === claimed.length) return { roc: [], lift: [] };
  const roc = [{ falsePositiveRate: 0, truePositiveRate: 0 }];
  const lift: LiftPoint[] = [];
  const stepOf = (rows: number): number => Math.floor((rows * CURVE_POINTS) / claimed.length);
  let found = 0;
  forEachTie(predicted, claimed, (_, start, end, claims) => {
    found += claims;
    if (stepOf(end) === stepOf(start)) return;
    const [rowShare, claimShare] = [end / claimed.length, found / allClaims];
    roc.push({ falsePositiveRate: (end - found) / (claimed.length - allClaims), truePositiveRate: claimShare });
    lift.push({ rowShare, claimShare, lift: claimShare / rowShare });
  });
  return { roc, lift };
}
