import { assess, NO_MODEL, type RiskQuestion } from "../risk/assess.js";
import { changedBy, surpriseIn, type DrivingChange } from "../risk/what-if.js";
import type { Database } from "../store/store.js";
import { adjust, beforeSilence, type Adjustment } from "./adjustment.js";
import { explained, type ExplainedRisk, type Scorer } from "./scorer.js";

/** The risk and premium that a vehicle would have, had it been driven otherwise. */
export async function whatIf(
  database: Database,
  scorer: Scorer | null,
  question: RiskQuestion,
  changes: readonly DrivingChange[],
): Promise<{ risk: ExplainedRisk; premiumAdjustment: Adjustment; note: string | null }> {
  const alter = changedBy(changes);
  if (!scorer) return { risk: NO_MODEL, premiumAdjustment: adjust(null, { ...question, risk: NO_MODEL }), note: null };

  const actual = await scorer.risk(question);
  const earlier = beforeSilence(question, actual);
  const risks = await assess(database, scorer.tariff.model, earlier ? [question, earlier] : [question], alter);
  const [risk] = await explained(risks);
  const premiumAdjustment = adjust(scorer.tariff, { ...question, risk, beforeSilence: risks.at(1) });
  return { risk, premiumAdjustment, note: surpriseIn(changes, actual, risk) };
}
