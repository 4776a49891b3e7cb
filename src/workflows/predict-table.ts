import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { UserError } from "../common/errors.js";
import type { ReadOptions } from "../files/columns.js";
import { readTableInParts, type Table } from "../files/read-table.js";
import { writeTable } from "../files/write-table.js";
import type { Feature } from "../learn/dataset.js";
import { probabilityOver } from "../learn/exposure.js";
import { Predictor } from "../learn/predictor.js";
import { MODEL_FILE } from "../models/model-file.js";
import type { TableCard } from "./fit-table.js";
import { exposuresOf, valueReader } from "./policy-table.js";

const CELLS_AT_ONCE = 2_000_000;

interface Predicted {
  rows: number;
  exposure: string | null;
  unseen: Unseen[];
  explainSeconds?: number;
}

/** A column's cells that hold a category which the model never saw, and so count as missing. */
interface Unseen {
  column: string;
  cells: number;
  example: string;
}

/** Writes a row of predictions for each row of a table, in its order. A table with no exposure column is for a year. */
export async function predictTable(
  folder: string,
  path: string,
  out: string,
  { explain, ...options }: ReadOptions & { explain?: boolean },
): Promise<Predicted> {
  const predictor = await Predictor.load(await readFile(join(folder, MODEL_FILE)));
  const { features } = predictor;
  const { kind, exposure = null } = (predictor.notes ?? {}) as Partial<TableCard>;
  if (kind !== "table")
    throw new UserError(`${folder} does not hold a model made by "telerisk fit"; name a folder that does.`);

  const namesOf = (categorical: boolean): string[] =>
    features.filter(({ categories }) => !!categories === categorical).map(({ name }) => name);
  const exposures = exposure ? [exposure] : [];
  const expect = [...features.map(({ name }) => name), ...exposures];
  const wishes = { ...options, expect, asText: namesOf(true), asNumbers: [...namesOf(false), ...exposures] };
  const unseen = new Map<string, Unseen>();
  const inputsOf = inputReader(features, unseen);
  let explainSeconds = 0;

  async function* batches(): AsyncGenerator<Float64Array[]> {
    for await (const table of readTableInParts(path, wishes, CELLS_AT_ONCE)) {
      const [years, inputs] = [exposuresOf(path, table, exposure, true), inputsOf(table)];
      const annual = await predictor.predict(inputs, table.rowCount);
      const columns = [annual.map((probability, row) => probabilityOver(probability, years[row])), annual];
      if (explain) {
        const started = performance.now();
        const logOdds = await predictor.explainInThreads(inputs, table.rowCount);
        explainSeconds += (performance.now() - started) / 1000;
        columns.push(annual.map(() => predictor.baseLogOdds));
        features.forEach((_, column) => columns.push(annual.map((_, row) => logOdds[row * features.length + column])));
      }
      yield columns;
    }
  }
  const explained = explain ? ["base", ...features.map(({ name }) => name)].map((name) => `${name}_log_odds`) : [];
  const columns = ["probability", "annual_probability", ...explained].map((name) => ({
    name,
    type: "number" as const,
  }));
  const rows = await writeTable(out, columns, batches());
  return { rows, exposure, unseen: [...unseen.values()], explainSeconds: explain ? explainSeconds : undefined };
}

/** A table's rows one after another, each with a value for every feature. */
function inputReader(features: Feature[], unseen: Map<string, Unseen>): (table: Table) => Float32Array {
  const readers = features.map(valueReader);
  return (table) => {
    const inputs = new Float32Array(table.rowCount * features.length);
    features.forEach(({ name }, column) => {
      const cells = table.find(name)!;
      const values = readers[column](cells);
      if ("texts" in cells)
        noteUnseen(
          unseen,
          name,
          cells.texts.filter((text, row): text is string => text !== null && Number.isNaN(values[row])),
        );
      for (let row = 0; row < values.length; row++) inputs[row * features.length + column] = values[row];
    });
    return inputs;
  };
}

function noteUnseen(unseen: Map<string, Unseen>, column: string, texts: string[]): void {
  const { cells = 0, example = texts[0] } = unseen.get(column) ?? {};
  if (texts.length > 0) unseen.set(column, { column, cells: cells + texts.length, example });
}
