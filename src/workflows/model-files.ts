import { mkdir, readFile, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { Predictor } from "../learn/predictor.js";
import { MODEL_FILE, versionOf } from "../models/model-file.js";
import { loadModelFile, storeModel } from "../models/registry.js";
import { checkCard } from "../risk/check-card.js";
import { RiskModel } from "../risk/risk-model.js";
import type { Database } from "../store/store.js";

/** `out` is a file ending in .onnx, or a folder to put one in. The file is the whole model. Gives its path. */
export async function exportModel(database: Database, version: string, out: string): Promise<string> {
  const path = /\.onnx$/i.test(out) ? out : join(out, MODEL_FILE);
  const file = await loadModelFile(database, version);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, file);
  return path;
}

/** Stores an exported model, once it is seen to be whole, to give its recorded answers and to take our features. */
export async function importModel(database: Database, source: string): Promise<string> {
  const file = await readFile((await stat(source)).isDirectory() ? join(source, MODEL_FILE) : source);
  const predictor = await Predictor.load(file);
  checkCard(predictor, source);
  const { card } = new RiskModel(versionOf("risk", file), predictor);
  return storeModel(database, card, file);
}
