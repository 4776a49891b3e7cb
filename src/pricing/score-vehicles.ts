import { groupBy } from "../common/collections.js";
import { Problem } from "../common/problem.js";
import type { Risk, RiskQuestion } from "../risk/assess.js";
import type { Database } from "../store/store.js";
import { adjust, type Adjustment } from "./adjustment.js";
import { rate } from "./rating.js";
import type { Schedule } from "./schedule.js";

export interface Score extends RiskQuestion {
  /** By the promoted model, even where the plan names another. */
  risk: Risk;
  adjustment: Adjustment;
}

export function statusOf(risk: Risk): string {
  return risk instanceof Problem ? risk.code : "RATED";
}

/** For batches of the book, so with no attributions and no cache. */
export async function scoreVehicles(
  database: Database,
  schedule: Schedule,
  questions: readonly RiskQuestion[],
): Promise<Score[]> {
  const promoted = await schedule.promoted();
  const scores: Score[] = [];
  for (const [record, places] of groupBy(questions.keys(), (place) => schedule.recordOn(questions[place].asOf))) {
    const [tariff, asked] = [await schedule.ready(record), places.map((place) => questions[place])];
    const ratings = await rate(database, tariff.models, asked);
    const risks = tariff.riskVersion === promoted.riskVersion ? ratings : await rate(database, promoted.models, asked);
    places.forEach((place, index) => {
      scores[place] = { risk: risks[index].risk, adjustment: adjust(tariff, ratings[index]), ...asked[index] };
    });
  }
  return scores;
}
