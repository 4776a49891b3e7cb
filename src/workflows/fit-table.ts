import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Progress } from "../common/progress.js";
import type { ReadOptions } from "../files/columns.js";
import { readTable } from "../files/read-table.js";
import { toOnnx } from "../learn/onnx/write.js";
import type { TrainingReport } from "../learn/report.js";
import { fitFixed, trainModel } from "../learn/train.js";
import { MODEL_FILE, versionOf } from "../models/model-file.js";
import { exposuresOf, featureOf, labelsOf, valueReader } from "./policy-table.js";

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
export interface TableCard {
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
    columns: inputs.map((column, index) => valueReader(features[index])(column)),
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
