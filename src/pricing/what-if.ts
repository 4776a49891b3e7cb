import type { RiskQuestion } from "../risk/assess.js";
import { changedBy, surpriseIn, type DrivingChange } from "../risk/what-if.js";
import type { Database } from "../store/store.js";
import { adjust, type Adjustment } from "./adjustment.js";
import type { Pricer } from "./pricer.js";
import { rate } from "./rating.js";
import { explained, type ExplainedRisk } from "./scorer.js";

/** The risk and premium that a vehicle would have, had it been driven otherwise. */
export async function whatIf(
  database: Database,
  pricer: Pricer,
  question: RiskQuestion,
  changes: readonly DrivingChange[],
): Promise<{ risk: ExplainedRisk; premiumAdjustment: Adjustment; note: string | null }> {
  const alter = changedBy(changes);
  const [promoted, tariff] = [await pricer.schedule.promoted(), await pricer.schedule.on(question.asOf)];
  const [priced] = await rate(database, tariff.models, [question], alter);
  const [assessed] =
    tariff.riskVersion === promoted.riskVersion ? [priced] : await rate(database, promoted.models, [question], alter);
  const [risk] = await explained([assessed.risk]);
  return {
    risk,
    premiumAdjustment: adjust(tariff, priced),
    note: surpriseIn(changes, await pricer.risk(question), risk),
  };
}
