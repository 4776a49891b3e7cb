import { Problem } from "../common/problem.js";
import { writeTable, type Cells, type OutputColumn } from "../files/write-table.js";
import { adjust } from "../pricing/adjustment.js";
import { rateBook, type BookOptions } from "../pricing/rate-book.js";
import { currentTariff } from "../pricing/tariff.js";
import type { Risk } from "../risk/assess.js";
import type { Store } from "../store/store.js";

export interface ScoreSummary {
  vehicles: number;
  model: string | null;
  simulated: boolean;
  /** How many vehicles have each status. */
  statuses: Record<string, number>;
}

const COLUMNS: OutputColumn[] = [
  { name: "vehicle_id", type: "text" },
  { name: "status", type: "text" },
  { name: "probability", type: "number" },
  { name: "factor", type: "decimal" },
  { name: "premium", type: "decimal" },
];

export function statusOf(risk: Risk): string {
  return risk instanceof Problem ? risk.code : "RATED";
}

/** With `withInputs`, each row also has the features that the model was given, in the order that its file takes them. */
export async function writeScores(
  store: Store,
  path: string,
  options: BookOptions & { withInputs?: boolean },
): Promise<ScoreSummary> {
  const tariff = await currentTariff(store);
  const inputs = (options.withInputs && tariff?.model.extractor.names) || [];
  const statuses: Record<string, number> = {};

  async function* batches(): AsyncGenerator<Cells[]> {
    for await (const ratings of rateBook(store, tariff?.model, options)) {
      const adjustments = ratings.map((rating) => adjust(tariff, rating));
      for (const { risk } of ratings) statuses[statusOf(risk)] = (statuses[statusOf(risk)] ?? 0) + 1;
      yield [
        ratings.map(({ vehicle }) => vehicle.id),
        ratings.map(({ risk }) => statusOf(risk)),
        Float64Array.from(ratings, ({ risk }) => (risk instanceof Problem ? NaN : risk.probability)),
        adjustments.map(({ factor }) => factor),
        adjustments.map(({ premium }) => premium),
        ...inputs.map((_, column) =>
          Float64Array.from(ratings, ({ risk }) => (risk instanceof Problem ? NaN : risk.inputs[column])),
        ),
      ];
    }
  }
  const vehicles = await writeTable(
    path,
    [...COLUMNS, ...inputs.map((name) => ({ name, type: "number" as const }))],
    batches(),
  );
  return { vehicles, model: tariff?.model.version ?? null, simulated: tariff?.model.card.simulated ?? false, statuses };
}
