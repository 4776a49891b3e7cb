import { setImmediate } from "node:timers/promises";
import type { Day } from "../../common/calendar.js";
import type { Progress } from "../../common/progress.js";
import type { Pair } from "../../learn/validation/head-to-head.js";
import { adjust, ratedRiskOf, type Rating } from "../../pricing/adjustment.js";
import { DEFAULT_PLAN } from "../../pricing/plan.js";
import { rateBook, rateVehicles } from "../../pricing/rate-book.js";
import type { Tariff } from "../../pricing/tariff.js";
import type { RiskModel } from "../../risk/risk-model.js";
import type { Database } from "../../store/store.js";
import { RatedBook } from "../../workflows/promote.js";
import { statusOf } from "../../workflows/write-scores.js";
import { inThread } from "./in-thread.js";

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

/** Every vehicle, in the order of the ids, with each model under the balance that promotion on `asOf` would give it. */
export async function movesOf(
  database: Database,
  models: Pair<RiskModel>,
  asOf: Day,
  progress: Progress,
): Promise<Move[]> {
  const batches: Pair<Rating[]>[] = [];
  const books = { candidate: new RatedBook(), incumbent: new RatedBook() };
  for await (const candidate of rateBook(database, models.candidate, { asOf, progress })) {
    const vehicles = candidate.map(({ vehicle }) => vehicle);
    const incumbent = await rateVehicles(database, models.incumbent, vehicles, asOf);
    books.candidate.add(candidate);
    books.incumbent.add(incumbent);
    batches.push({ candidate, incumbent });
  }
  const tariffs = {
    candidate: await tariffOf(models.candidate, books.candidate),
    incumbent: await tariffOf(models.incumbent, books.incumbent),
  };

  const moves: Move[] = [];
  for (const { candidate, incumbent } of batches) {
    moves.push(
      ...candidate.map((rating, index) => moveOf({ candidate: rating, incumbent: incumbent[index] }, tariffs)),
    );
    await setImmediate();
  }
  return moves;
}

async function tariffOf(model: RiskModel, book: RatedBook): Promise<Tariff> {
  return { model, plan: DEFAULT_PLAN, book: await inThread("solveBalance", ...book.termsFor(model)), percentiles: [] };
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
