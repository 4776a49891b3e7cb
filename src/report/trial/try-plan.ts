import { parseDay, type Day } from "../../common/calendar.js";
import { UserError } from "../../common/errors.js";
import { silently, type Progress } from "../../common/progress.js";
import { writeTable, type Cells, type OutputColumn } from "../../files/write-table.js";
import { enrolmentOn } from "../../fleet/vehicle.js";
import type { Pair } from "../../learn/validation/head-to-head.js";
import { adjust, type Adjustment } from "../../pricing/adjustment.js";
import { promotedModels, versionsFor } from "../../pricing/plans/plan-models.js";
import { requirePlan, type Plan } from "../../pricing/plans/plan-table.js";
import { rateBook } from "../../pricing/rate-book.js";
import { ratedBookOf } from "../../pricing/rated-book.js";
import { rate } from "../../pricing/rating.js";
import { Schedule } from "../../pricing/schedule.js";
import type { Tariff } from "../../pricing/tariff.js";
import type { Store } from "../../store/store.js";
import { ImpactTally, type Impact } from "./impact.js";
import { againstPastClaims, type PastClaims, type SupportedPassThrough } from "./past-claims.js";

export interface Trial extends Impact {
  plan: Plan;
  /** The one that prices the plan's first day now. */
  replaces: Plan;
  asOf: string;
  riskVersion: string;
  simulated: boolean;
  balance: number;
  /** Null with too few claims on rated vehicles that have a base premium. */
  pastClaims: PastClaims | null;
  supportedPassThrough: SupportedPassThrough | null;
}

type Move = Pair<Adjustment> & { vehicleId: string };

const COLUMNS: OutputColumn[] = [
  { name: "vehicle_id", type: "text" },
  { name: "status", type: "text" },
  ...["base_premium", "factor_before", "factor_after", "premium_before", "premium_after"].map((name) => ({
    name,
    type: "decimal" as const,
  })),
];

/** Prices the whole book as activating the plan would, and stores nothing. `out` is a table for each vehicle's figures. */
export async function tryPlan(
  store: Store,
  id: string,
  options: { out?: string; progress?: Progress } = {},
): Promise<Trial> {
  const { out, progress = silently } = options;
  const [plan, schedule] = [await requirePlan(store, id), await Schedule.load(store)];
  const versions = versionsFor(plan, await promotedModels(store));
  const models = await schedule.shelf.modelsFor(plan, versions);
  if (!models)
    throw new UserError('The plan follows the promoted model, and there is none; run "telerisk train risk --promote".');
  const book = (await ratedBookOf(store, models, progress)).solve(plan);
  const asOf = parseDay(book.asOf)!;
  const tariffs = {
    candidate: { id: null, plan, ...versions, book, models },
    incumbent: await schedule.on(plan.startsOn ?? asOf),
  };

  const tally = new ImpactTally();
  const tables: Cells[][] = [];
  for await (const moves of movesOf(store, tariffs, asOf, progress)) {
    for (const move of moves) tally.add(move.vehicleId, move);
    if (out !== undefined) tables.push(cellsOf(moves));
  }
  if (out !== undefined) await writeTable(out, COLUMNS, tables);
  return {
    plan,
    replaces: tariffs.incumbent.plan,
    asOf: book.asOf,
    riskVersion: models.risk.version,
    simulated: models.risk.card.simulated || Boolean(models.cost?.network.card.simulated),
    balance: book.balance,
    ...tally.read(),
    ...(await againstPastClaims(store, tariffs.candidate, asOf, progress)),
  };
}

function movesOf(
  store: Store,
  { candidate, incumbent }: Pair<Tariff>,
  asOf: Day,
  progress: Progress,
): AsyncGenerator<Move[]> {
  return rateBook(store, { asOf, progress }, async (everyone) => {
    const questions = everyone.filter(({ vehicle }) => enrolmentOn(vehicle, asOf));
    const ours = await rate(store, candidate.models, questions);
    const theirs = incumbent.models === candidate.models ? ours : await rate(store, incumbent.models, questions);
    return ours.map((rating, index) => ({
      vehicleId: rating.vehicle.id,
      candidate: adjust(candidate, rating),
      incumbent: adjust(incumbent, theirs[index]),
    }));
  });
}

function cellsOf(moves: readonly Move[]): Cells[] {
  return [
    moves.map(({ vehicleId }) => vehicleId),
    moves.map(({ candidate }) => candidate.notRated?.code ?? "RATED"),
    moves.map(({ candidate }) => candidate.basePremium),
    ...(["factor", "premium"] as const).flatMap((figure) => [
      moves.map(({ incumbent }) => incumbent[figure]),
      moves.map(({ candidate }) => candidate[figure]),
    ]),
  ];
}
