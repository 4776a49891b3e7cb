import { Problem } from "../common/problem.js";
import { writeTable, type Cells, type OutputColumn } from "../files/write-table.js";
import { rateBook, type BookOptions } from "../pricing/rate-book.js";
import { Schedule } from "../pricing/schedule.js";
import { scoreVehicles, statusOf } from "../pricing/score-vehicles.js";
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

/** With `withInputs`, each row also has the features that the model was given, in the order that its file takes them. */
export async function writeScores(
  store: Store,
  path: string,
  options: BookOptions & { withInputs?: boolean },
): Promise<ScoreSummary> {
  const schedule = await Schedule.load(store);
  const model = (await schedule.promoted()).models?.risk;
  const inputs = (options.withInputs && model?.extractor.names) || [];
  const statuses: Record<string, number> = {};

  async function* batches(): AsyncGenerator<Cells[]> {
    for await (const scores of rateBook(store, options, (questions) => scoreVehicles(store, schedule, questions))) {
      for (const { risk } of scores) statuses[statusOf(risk)] = (statuses[statusOf(risk)] ?? 0) + 1;
      yield [
        scores.map(({ vehicle }) => vehicle.id),
        scores.map(({ risk }) => statusOf(risk)),
        Float64Array.from(scores, ({ risk }) => (risk instanceof Problem ? NaN : risk.probability)),
        scores.map(({ adjustment }) => adjustment.factor),
        scores.map(({ adjustment }) => adjustment.premium),
        ...inputs.map((_, column) =>
          Float64Array.from(scores, ({ risk }) => (risk instanceof Problem ? NaN : risk.inputs[column])),
        ),
      ];
    }
  }
  const vehicles = await writeTable(
    path,
    [...COLUMNS, ...inputs.map((name) => ({ name, type: "number" as const }))],
    batches(),
  );
  return { vehicles, model: model?.version ?? null, simulated: model?.card.simulated ?? false, statuses };
}
