import { formatDay, parseDay, type Day } from "../../common/calendar.js";
import type { Progress } from "../../common/progress.js";
import { sum } from "../../learn/arithmetic.js";
import { mapPair, type HeadToHead, type Pair } from "../../learn/validation/head-to-head.js";
import type { RiskModel } from "../../risk/risk-model.js";
import { insuredPeriods } from "../../risk/training/insured-periods.js";
import type { Database } from "../../store/store.js";
import { FEWEST_CLAIMS } from "../fewest-claims.js";
import type { Counts } from "../model-report.js";
import { claimsSince, scoreClaimRows } from "./claim-rows.js";
import { inThread } from "./in-thread.js";

export interface ClaimsComparison extends HeadToHead {
  claimsFrom: string;
  claimsTo: string;
  counts: Counts;
  /** Whether each model's training period shares a day with these claims. */
  trainedOnTheseClaims: Pair<boolean>;
}

/** On the claims after both models' training if there are enough, or else on all. Null if even those are too few. */
export async function compareAgainstClaims(
  database: Database,
  models: Pair<RiskModel>,
  asOf: Day,
  progress: Progress,
): Promise<ClaimsComparison | null> {
  const periods = await insuredPeriods(database, asOf);
  const learntUntil = mapPair(models, ({ card }) => parseDay(card.claimsTo)! + 1);
  for (const start of [Math.max(learntUntil.candidate, learntUntil.incumbent), -Infinity]) {
    if (claimsSince(periods, start) < FEWEST_CLAIMS) continue;
    const { logOdds, outcomes, vehicles, days } = await scoreClaimRows(database, models, periods, { start, progress });
    const [rows, rowsWithClaim] = [outcomes.claimed.length, sum(outcomes.claimed)];
    if (Math.min(rowsWithClaim, rows - rowsWithClaim) < FEWEST_CLAIMS) continue;

    const [claimsFrom, claimsTo] = [formatDay(days.from), formatDay(days.until - 1)];
    return {
      claimsFrom,
      claimsTo,
      counts: { vehicles, rows, rowsWithClaim, years: sum(outcomes.exposure) },
      trainedOnTheseClaims: mapPair(models, ({ card }) => card.claimsFrom <= claimsTo && claimsFrom <= card.claimsTo),
      ...(await inThread("headToHead", logOdds, outcomes)),
    };
  }
  return null;
}

export function conclusionOf(claims: Pick<ClaimsComparison, "trainedOnTheseClaims" | "logLoss"> | null): string {
  if (!claims) return `Too few claims are known to say which model is better; it takes ${FEWEST_CLAIMS}.`;
  const { candidate, incumbent } = claims.trainedOnTheseClaims;
  if (candidate || incumbent) {
    const who = candidate && incumbent ? "Both models were" : `The ${candidate ? "candidate" : "incumbent"} was`;
    return (
      `${who} trained on claims of this period, so the figures reward memory and do not show which is better; ` +
      `a fair test takes ${FEWEST_CLAIMS} claims from after both training periods.`
    );
  }
  const { low, high } = claims.logLoss.difference;
  const finding =
    low <= 0 && high >= 0
      ? "the difference in log loss could be chance"
      : `the ${high < 0 ? "candidate" : "incumbent"} is better, by a log loss that is lower beyond chance`;
  return `On claims that neither model was trained on, ${finding}.`;
}
