import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { UserError } from "../common/errors.js";
import type { Progress } from "../common/progress.js";
import type { ReadOptions } from "../files/columns.js";
import { readTable } from "../files/read-table.js";
import { writeTable } from "../files/write-table.js";
import { probabilityOver } from "../learn/exposure.js";
import { toOnnx } from "../learn/onnx/write.js";
import { Predictor } from "../learn/predictor.js";
import type { TrainingReport } from "../learn/report.js";
import { fitFixed, trainModel } from "../learn/train.js";
import { MODEL_FILE, versionOf } from "../models/model-file.js";
import { exposuresOf, featureOf, labelsOf, valuesOf } from "./policy-table.js";

export interface FitOptions extends ReadOptions {
  label: string;
  exposure?: string;
  ignore?: string[];
  /** With these, nothing is searched for. */
  fixed?: { depth: number; trees: number; rate: number };
  seed: number;
  threads?: number;
  progress?: Progress;
}

/** What a model of a table says of itself. */
interface TableCard {
  kind: "table";
  label: string;
  exposure: string | null;
}

/** Trains the booster on a table, and writes `model.onnx` and `report.json` to a folder. */
export async function fitTable(
  path: string,
  folder: string,
  options: FitOptions,
): Promise<{ version: string; report: TrainingReport; features: string[]; fitSeconds?: number }> {
  const { label, exposure = null, fixed, seed, threads, progress } = options;
  const asNumbers = exposure === null ? [] : [exposure];
  const table = await readTable(path, { ...options, expect: [label, ...asNumbers], asNumbers });
  const inputs = table.columns.filter((column) => ![label, ...asNumbers].some((name) => table.find(name) === column));
  const features = inputs.map(featureOf);
  const data = {
    features,
    columns: inputs.map((column, index) => valuesOf(column, features[index])),
    claimed: labelsOf(path, table, label),
    exposure: exposuresOf(path, table, exposure, false),
    group: table.lines.map((_, row) => row),
  };

  const { model, report, fitSeconds } = fixed
    ? await fitFixed(data, { ...fixed, seed, threads })
    : { ...(await trainModel(data, { recipe: "pricing", seed, threads, progress })), fitSeconds: undefined };
  const file = toOnnx(model, { kind: "table", label, exposure } satisfies TableCard);
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, MODEL_FILE), file);
  await writeFile(join(folder, "report.json"), JSON.stringify(report));
  return { version: versionOf("table", file), report, features: model.features.map(({ name }) => name), fitSeconds };
}

/** Writes a row of predictions for each row of a table, in its order. A table with no exposure column is for a year. */
export async function predictTable(
  folder: string,
  path: string,
  out: string,
  options: ReadOptions & { explain?: boolean },
): Promise<{ rows: number; exposure: string | null; explainSeconds?: number }> {
  const predictor = await Predictor.load(await readFile(join(folder, MODEL_FILE)));
  const { features } = predictor;
  const card = predictor.notes as Partial<TableCard> | null;
  if (card?.kind !== "table")
    throw new UserError(`${folder} does not hold a model made by "telerisk fit"; name a folder that does.`);

  const namesOf = (categorical: boolean): string[] =>
    features.filter(({ categories }) => !!categories === categorical).map(({ name }) => name);
  const exposure = card.exposure ? [card.exposure] : [];
  const table = await readTable(path, {
    ...options,
    expect: [...features.map(({ name }) => name), ...exposure],
    asText: namesOf(true),
    asNumbers: [...namesOf(false), ...exposure],
  });
  const years = exposuresOf(path, table, card.exposure ?? null, true);
  const { rowCount } = table;
  const rows = new Float32Array(rowCount * features.length);
  features.forEach((feature, column) =>
    valuesOf(table.find(feature.name)!, feature).forEach(
      (value, row) => (rows[row * features.length + column] = value),
    ),
  );

  const annual = await predictor.predict(rows, rowCount);
  const columns = new Map([
    ["probability", annual.map((probability, row) => probabilityOver(probability, years[row]))],
    ["annual_probability", annual],
  ]);
  let explainSeconds: number | undefined;
  if (options.explain) {
    const started = performance.now();
    const logOdds = await predictor.explainInThreads(rows, rowCount);
    explainSeconds = (performance.now() - started) / 1000;
    columns.set(
      "base_log_odds",
      annual.map(() => predictor.baseLogOdds),
    );
    features.forEach(({ name }, column) =>
      columns.set(
        `${name}_log_odds`,
        annual.map((_, row) => logOdds[row * features.length + column]),
      ),
    );
  }
  await writeTable(
    out,
    [...columns.keys()].map((name) => ({ name, type: "number" })),
    [[...columns.values()]],
  );
  return { rows: rowCount, exposure: card.exposure ?? null, explainSeconds };
}
