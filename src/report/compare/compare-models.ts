import { setImmediate } from "node:timers/promises";
import { formatDay, type Day } from "../../common/calendar.js";
import { chunksOf } from "../../common/collections.js";
import { UserError } from "../../common/errors.js";
import { silently, type Progress } from "../../common/progress.js";
import { writeTable, type Cells, type OutputColumn } from "../../files/write-table.js";
import { mapPair, type Pair } from "../../learn/validation/head-to-head.js";
import { currentPromotion, requireModel } from "../../models/registry.js";
import { newestDataDay } from "../../pricing/rated-book.js";
import { RiskModel } from "../../risk/risk-model.js";
import type { Store } from "../../store/store.js";
import { compareAgainstClaims, conclusionOf, type ClaimsComparison } from "./against-claims.js";
import { MovementTally, type Movement } from "./movement.js";
import { movesOf, type Move } from "./moves.js";

/** Two risk models, by their versions, on the same vehicles. */
export interface Comparison extends Pair<string> {
  asOf: string;
  /** Either was trained on simulated data. */
  simulated: boolean;
  conclusion: string;
  claims: ClaimsComparison | null;
  probability: Movement;
  factor: Movement;
}

export interface ComparisonRequest {
  candidate: string;
  /** By default, the model in use. */
  incumbent?: string | null;
  /** By default, the day after the newest trip, on which promotion balances the book. */
  asOf?: Day | null;
  /** A table to write each vehicle's figures to. */
  out?: string;
  progress?: Progress;
}

const BATCH = 5_000;

const COLUMNS: OutputColumn[] = [
  { name: "vehicle_id", type: "text" },
  { name: "status", type: "text" },
  { name: "candidate_probability", type: "number" },
  { name: "incumbent_probability", type: "number" },
  { name: "candidate_factor", type: "decimal" },
  { name: "incumbent_factor", type: "decimal" },
];

export async function compareModels(store: Store, request: ComparisonRequest): Promise<Comparison> {
  const { candidate, out, progress = silently } = request;
  const incumbent = request.incumbent ?? (await currentPromotion(store, "risk"))?.modelVersion;
  if (incumbent === undefined) throw new UserError("No model is in use to compare with; name a second one.");
  const load = async (version: string): Promise<RiskModel> =>
    RiskModel.load(store, (await requireModel(store, version)).version);
  const models = { candidate: await load(candidate), incumbent: await load(incumbent) };
  const asOf = request.asOf ?? (await newestDataDay(store));

  const moves = await movesOf(store, models, asOf, progress);
  if (out !== undefined) await writeTable(out, COLUMNS, [...chunksOf(moves, BATCH)].map(cellsOf));
  const claims = await compareAgainstClaims(store, models, asOf, progress);
  return {
    candidate,
    incumbent,
    asOf: formatDay(asOf),
    simulated: models.candidate.card.simulated || models.incumbent.card.simulated,
    conclusion: conclusionOf(claims),
    claims,
    ...(await movementsOf(moves)),
  };
}

async function movementsOf(moves: readonly Move[]): Promise<Pick<Comparison, "probability" | "factor">> {
  const [probabilities, factors] = [new MovementTally(), new MovementTally()];
  for (const batch of chunksOf(moves, BATCH)) {
    for (const { vehicleId, probability, factor, isPriced } of batch) {
      if (probability) probabilities.add(vehicleId, probability);
      if (isPriced) factors.add(vehicleId, mapPair(factor, Number));
    }
    await setImmediate();
  }
  return { probability: probabilities.movement, factor: factors.movement };
}

function cellsOf(moves: Move[]): Cells[] {
  const sides = ["candidate", "incumbent"] as const;
  return [
    moves.map(({ vehicleId }) => vehicleId),
    moves.map(({ status }) => status),
    ...sides.map((side) => Float64Array.from(moves, ({ probability }) => probability?.[side] ?? NaN)),
    ...sides.map((side) => moves.map(({ factor }) => factor[side])),
  ];
}
