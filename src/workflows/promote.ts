import { utcDayOf } from "../common/calendar.js";
import { UserError } from "../common/errors.js";
import { silently, type Progress } from "../common/progress.js";
import { auditChange } from "../fleet/audit.js";
import {
  promotionBefore,
  recordPromotion,
  refuseIfUnfit,
  requireModel,
  type ModelKind,
  type NewPromotion,
  type Promotion,
} from "../models/registry.js";
import { follows, type PricingKind } from "../pricing/plans/plan-models.js";
import { followedBy, reschedule, type Situation } from "../pricing/reschedule.js";
import { findTariff, type TariffRecord } from "../pricing/tariff.js";
import type { Store } from "../store/store.js";

/** Puts a model in use, together with a new balance for each plan that follows it. */
export async function promote(
  store: Store,
  version: string,
  by: string,
  progress: Progress = silently,
): Promise<Promotion> {
  const model = await requireModel(store, version);
  refuseIfUnfit(model);
  return putInUse(store, progress, () => ({ kind: model.card.kind, modelVersion: version, promotedBy: by }));
}

/** Brings back the model before the one in use, and the prices that it gave. Doing it again goes further back. */
export function rollBack(store: Store, kind: ModelKind, by: string): Promise<Promotion> {
  return putInUse(store, silently, async () => {
    const { id, modelVersion, restoresId } = await promotionBefore(store, kind);
    return { kind, modelVersion, promotedBy: by, restoresId: restoresId ?? id };
  });
}

function putInUse(
  store: Store,
  progress: Progress,
  choose: () => NewPromotion | Promise<NewPromotion>,
): Promise<Promotion> {
  return reschedule(store, progress, async (situation) => {
    const promotion = await choose();
    const { kind, modelVersion, promotedBy, restoresId } = promotion;
    return {
      records:
        kind === "risk" || kind === "severity"
          ? await following(store, situation, kind, promotion)
          : situation.schedule.records,
      async record(transaction) {
        await auditChange(transaction, promotedBy, restoresId ? "model_rolled_back" : "model_promoted", modelVersion);
        return recordPromotion(transaction, promotion);
      },
    };
  });
}

/** The schedule's tariffs, once this model is in use. */
async function following(
  store: Store,
  { schedule, promoted: before, solve }: Situation,
  kind: PricingKind,
  { modelVersion, restoresId }: NewPromotion,
): Promise<TariffRecord[]> {
  const promoted = { ...before, [kind]: { version: modelVersion, promotionId: restoresId } };
  const renewed = async (record: TariffRecord): Promise<TariffRecord> => {
    const { plan } = record;
    if (!follows(plan, kind)) return record;
    const earlier = restoresId && (await findTariff(store, { planId: plan.id, ...followedBy(plan, promoted) }));
    try {
      return earlier || (await solve(plan, promoted));
    } catch (error) {
      if (!(error instanceof UserError) || plan.startsOn === null) throw error;
      // A plan whose days are over keeps its model, or it would stand in the way for ever.
      if (!schedule.pricesFrom(record, utcDayOf(Date.now()) - 1)) return record;
      throw new UserError(`Plan ${plan.id} follows the promoted model, and cannot take this one. ${error.message}`);
    }
  };
  const records: TariffRecord[] = [];
  for (const record of schedule.records) records.push(await renewed(record));
  return records;
}
