import { setImmediate } from "node:timers/promises";
import type { Day } from "../../common/calendar.js";
import type { Progress } from "../../common/progress.js";
import { mapPair, type Pair } from "../../learn/validation/head-to-head.js";
import { adjust } from "../../pricing/adjustment.js";
import { DEFAULT_PLAN_ID, requirePlan } from "../../pricing/plans/plan-table.js";
import { rateBook } from "../../pricing/rate-book.js";
import { RatedBook } from "../../pricing/rated-book.js";
import { rate, ratedRiskOf, type Rating } from "../../pricing/rating.js";
import { statusOf } from "../../pricing/score-vehicles.js";
import { unratedTariff, type Tariff } from "../../pricing/tariff.js";
import type { RiskModel } from "../../risk/risk-model.js";
import type { Database } from "../../store/store.js";

/** One vehicle under both models. */
export interface Move {
  vehicleId: string;
  status: string;
  /** Null unless it is rated. */
  probability: Pair<number> | null;
  factor: Pair<string>;
  /** A model sets its factor: it is rated, or was when its device fell silent. */
  isPriced: boolean;
}

/** Every vehicle, in the order of the ids, with each model under the default plan, balanced as of `asOf`. */
export async function movesOf(
  database: Database,
  models: Pair<RiskModel>,
  asOf: Day,
  progress: Progress,
): Promise<Move[]> {
  const batches: Pair<Rating[]>[] = [];
  const books = mapPair(models, (risk) => new RatedBook({ risk, cost: null }, asOf));
  for await (const batch of rateBook(database, { asOf, progress }, async (questions) => ({
    candidate: await rate(database, books.candidate.models, questions),
    incumbent: await rate(database, books.incumbent.models, questions),
  }))) {
    books.candidate.add(batch.candidate);
    books.incumbent.add(batch.incumbent);
    batches.push(batch);
  }
  const plan = await requirePlan(database, DEFAULT_PLAN_ID);
  const tariffs = mapPair(books, (book) => ({ ...unratedTariff(plan), models: book.models, book: book.solve(plan) }));

  const moves: Move[] = [];
  for (const { candidate, incumbent } of batches) {
    moves.push(
      ...candidate.map((rating, index) => moveOf({ candidate: rating, incumbent: incumbent[index] }, tariffs)),
    );
    await setImmediate();
  }
  return moves;
}

function moveOf({ candidate, incumbent }: Pair<Rating>, tariffs: Pair<Tariff>): Move {
  const [ours, theirs] = [candidate, incumbent].map((rating) => ratedRiskOf(rating, rating.risk));
  return {
    vehicleId: candidate.vehicle.id,
    status: statusOf(candidate.risk),
    probability: ours && theirs ? { candidate: ours.probability, incumbent: theirs.probability } : null,
    factor: {
      candidate: adjust(tariffs.candidate, candidate).factor,
      incumbent: adjust(tariffs.incumbent, incumbent).factor,
    },
    isPriced: Boolean(ours ?? ratedRiskOf(candidate, candidate.beforeSilence)),
  };
}
