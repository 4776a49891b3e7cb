import { chunksOf } from "../common/collections.js";
import { Problem } from "../common/problem.js";
import { WINDOW_DAYS } from "../features/catalogue.js";
import { windowOf } from "../features/windows.js";
import { enrolmentOn } from "../fleet/vehicle.js";
import { assess, type Assessment, type RiskQuestion } from "../risk/assess.js";
import type { RiskModel } from "../risk/risk-model.js";
import type { Database } from "../store/store.js";
import { loadBlocks } from "../telemetry/days/block-table.js";
import type { DayBlock } from "../telemetry/days/cells.js";
import { mixOf, type Mix } from "./cost/conditions.js";
import type { CostModel } from "./cost/cost-model.js";

/** What a plan prices by. With no `cost`, every claim costs the same. */
export interface Models {
  risk: RiskModel;
  cost: CostModel | null;
}

/** What the models say of a vehicle on a day. */
export interface Outlook extends Assessment {
  mix?: Mix;
  claimCost?: number;
}

const SLICE = 50;

export async function outlooksOf(
  database: Database,
  { risk: model, cost }: Models,
  questions: readonly RiskQuestion[],
  alter?: (block: DayBlock) => DayBlock,
): Promise<(Outlook | Problem)[]> {
  const outlooks: (Outlook | Problem)[] = await assess(database, model, questions, alter);
  if (!cost) return outlooks;
  const rated = outlooks.flatMap((outlook, index) =>
    outlook instanceof Problem ? [] : [{ outlook, ...questions[index] }],
  );
  for (const slice of chunksOf(rated, SLICE)) {
    const windows = slice.map(({ vehicle, asOf }) => ({
      key: vehicle.key,
      ...windowOf(enrolmentOn(vehicle, asOf)!, asOf, WINDOW_DAYS),
    }));
    const blocks = await loadBlocks(database, windows);
    slice.forEach(({ outlook }, index) => {
      outlook.mix = mixOf(cost.conditions, alter ? blocks[index].map(alter) : blocks[index], windows[index]);
      outlook.claimCost = cost.costOf(outlook.mix);
    });
  }
  return outlooks;
}
