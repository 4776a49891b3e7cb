import { Problem } from "../common/problem.js";
import { LONGEST_OBSERVED_SILENCE } from "../features/windows.js";
import { enrolmentOn } from "../fleet/vehicle.js";
import { NO_MODEL, type RiskQuestion } from "../risk/assess.js";
import type { Database } from "../store/store.js";
import type { DayBlock } from "../telemetry/days/cells.js";
import type { RatedRisk } from "./factor.js";
import { outlooksOf, type Models, type Outlook } from "./outlook.js";

/** A vehicle's risk and, if its device has fallen silent, its risk on the day after its last signal. */
export interface Rating<Rated extends Outlook = Outlook> extends RiskQuestion {
  risk: Rated | Problem;
  beforeSilence?: Rated | Problem;
}

/** The question that sets a floor under a silent vehicle's price, if this one is silent. */
export function beforeSilence({ vehicle, asOf }: RiskQuestion, risk: Outlook | Problem): RiskQuestion | undefined {
  const { lastSignal = asOf } = risk as { lastSignal?: number };
  return asOf - lastSignal - 1 > LONGEST_OBSERVED_SILENCE ? { vehicle, asOf: lastSignal + 1 } : undefined;
}

export async function rate(
  database: Database,
  models: Models | null,
  questions: readonly RiskQuestion[],
  alter?: (block: DayBlock) => DayBlock,
): Promise<Rating[]> {
  if (!models) return questions.map((question) => ({ ...question, risk: NO_MODEL }));
  const risks = await outlooksOf(database, models, questions, alter);
  const earlier = questions.map((question, index) => beforeSilence(question, risks[index]));
  const asked = earlier.filter((question) => question !== undefined);
  const earlierRisks = await outlooksOf(database, models, asked, alter);
  return questions.map(({ vehicle, asOf }, index) => ({
    vehicle,
    asOf,
    risk: risks[index],
    beforeSilence: earlier[index] && earlierRisks.shift(),
  }));
}

export function ratedRiskOf({ vehicle, asOf }: RiskQuestion, risk: Outlook | Problem | undefined): RatedRisk | null {
  if (!risk || risk instanceof Problem) return null;
  const { basePremium } = enrolmentOn(vehicle, asOf)!;
  return {
    probability: risk.probability,
    claimCost: risk.claimCost ?? null,
    basePremium: basePremium === null ? null : Number(basePremium),
  };
}
