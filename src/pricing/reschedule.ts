import { remembering } from "../common/remembering.js";
import type { Progress } from "../common/progress.js";
import { AdvisoryLock } from "../store/locks.js";
import type { Store, Transaction } from "../store/store.js";
import type { Models } from "./outlook.js";
import { follows, promotedModels, versionsFor, type Promoted } from "./plans/plan-models.js";
import type { Plan } from "./plans/plan-table.js";
import { ratedBookOf } from "./rated-book.js";
import { currentScheduleId, Schedule } from "./schedule.js";
import { storeTariff, type Followed, type TariffRecord } from "./tariff.js";

export interface Situation {
  schedule: Schedule;
  promoted: Promoted;
  /** Balances a plan over the book. The book is rated once for each pair of models. */
  solve: (plan: Plan, promoted: Promoted) => Promise<TariffRecord>;
}

export interface Change<Result> {
  records: readonly TariffRecord[];
  /** What must commit together with the new schedule. */
  record(transaction: Transaction): Promise<Result>;
}

class Overtaken extends Error {}

export function followedBy(plan: Plan, { risk, severity }: Promoted): Followed {
  return {
    riskPromotionId: (follows(plan, "risk") && risk?.promotionId) || null,
    severityPromotionId: (follows(plan, "severity") && severity?.promotionId) || null,
  };
}

/** The one way in which prices change. Rating the book holds no lock, so it starts again if another change got in first. */
export async function reschedule<Result>(
  store: Store,
  progress: Progress,
  prepare: (situation: Situation) => Change<Result> | Promise<Change<Result>>,
): Promise<Result> {
  for (;;) {
    const schedule = await Schedule.load(store);
    const bookOf = remembering((models: Models) => ratedBookOf(store, models, progress));
    const solve: Situation["solve"] = async (plan, promoted) => {
      const versions = versionsFor(plan, promoted);
      const models = await schedule.shelf.modelsFor(plan, versions);
      return { id: null, plan, ...versions, book: models && (await bookOf(models)).solve(plan) };
    };
    const change = await prepare({ schedule, promoted: await promotedModels(store), solve });
    try {
      return await store.transaction((transaction) => commit(transaction, schedule, change));
    } catch (error) {
      if (!(error instanceof Overtaken)) throw error;
    }
  }
}

async function commit<Result>(transaction: Transaction, before: Schedule, change: Change<Result>): Promise<Result> {
  await transaction.sql.query("SELECT pg_advisory_xact_lock($1)", [AdvisoryLock.Promotion]);
  if ((await currentScheduleId(transaction)) !== before.id) throw new Overtaken();
  const result = await change.record(transaction);
  const promoted = await promotedModels(transaction);
  for (const [position, record] of change.records.entries()) {
    const tariffId = record.id ?? (await storeTariff(transaction, record, followedBy(record.plan, promoted)));
    await transaction.prisma.scheduleEntry.create({ data: { scheduleId: before.id + 1, position, tariffId } });
  }
  return result;
}
