import { dateOf, utcDayOf, type Day } from "../common/calendar.js";
import { silently, type Progress } from "../common/progress.js";
import {
  recordPromotion,
  recordRollback,
  refuseIfUnfit,
  requireModel,
  type ModelKind,
  type Promotion,
} from "../models/registry.js";
import { ratedRiskOf, type Rating } from "../pricing/adjustment.js";
import { DEFAULT_PLAN, type BookBalance, type RatedRisk } from "../pricing/plan.js";
import { rateBook } from "../pricing/rate-book.js";
import { solveBalance } from "../pricing/solve-balance.js";
import { RiskModel } from "../risk/risk-model.js";
import type { Store } from "../store/store.js";
import { dayAfterNewestTrip } from "../telemetry/list-trips.js";

/** Puts a model in use, and a risk model together with the balance of the default plan, which follows it. */
export async function promote(
  store: Store,
  version: string,
  promotedBy: string,
  progress: Progress = silently,
): Promise<Promotion> {
  const stored = await requireModel(store, version);
  refuseIfUnfit(stored);
  if (stored.card.kind !== "risk")
    return store.transaction((transaction) => recordPromotion(transaction, stored, promotedBy));

  const model = await RiskModel.load(store, version);
  const asOf = await newestDataDay(store);
  const book = new RatedBook();
  for await (const ratings of rateBook(store, model, { asOf, progress })) book.add(ratings);

  const solved = {
    ...book.balanceFor(model),
    asOf: dateOf(asOf),
    ratedVehicles: book.risks.length,
    percentiles: book.percentiles(),
  };
  return store.transaction(async (transaction) => {
    const promotion = await recordPromotion(transaction, stored, promotedBy);
    await transaction.prisma.bookBalance.create({ data: { ...solved, promotionId: promotion.id } });
    return promotion;
  });
}

export function rollBack(store: Store, kind: ModelKind, promotedBy: string): Promise<Promotion> {
  return store.transaction((transaction) => recordRollback(transaction, kind, promotedBy));
}

export async function newestDataDay(store: Store): Promise<Day> {
  return (await dayAfterNewestTrip(store)) ?? utcDayOf(Date.now());
}

/** The vehicles that a balance is solved over. */
export class RatedBook {
  private readonly rated: RatedRisk[] = [];
  private readonly silent: RatedRisk[] = [];

  add(ratings: readonly Rating[]): void {
    for (const rating of ratings) {
      const [now, before] = [ratedRiskOf(rating, rating.risk), ratedRiskOf(rating, rating.beforeSilence)];
      if (now) this.rated.push(now);
      if (before) this.silent.push(before);
    }
  }

  /** One new trip can make an older book all stale, and the few vehicles that are left must not set everyone's prices. */
  get risks(): RatedRisk[] {
    return this.silent.length > this.rated.length ? [...this.rated, ...this.silent] : this.rated;
  }

  balanceFor(model: RiskModel): BookBalance {
    return solveBalance(...this.termsFor(model));
  }

  /** What its balance is solved from, as plain data that another thread can be given. */
  termsFor(model: RiskModel): Parameters<typeof solveBalance> {
    return [this.risks, DEFAULT_PLAN, model.card.meanFrequency];
  }

  percentiles(): number[] {
    const sorted = Float64Array.from(this.risks, ({ probability }) => probability).sort();
    return Array.from(
      { length: sorted.length > 0 ? 99 : 0 },
      (_, index) => sorted[Math.floor(((index + 1) * sorted.length) / 100)],
    );
  }
}
