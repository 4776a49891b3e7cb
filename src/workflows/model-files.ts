import { existsSync } from "node:fs";
import { mkdir, readFile, stat, writeFile } from "node:fs/promises";
import { dirname, extname, join } from "node:path";
import { UserError } from "../common/errors.js";
import { Predictor } from "../learn/predictor.js";
import { MODEL_FILE, versionOf } from "../models/model-file.js";
import { loadModelFile, storeModel, type StoredModel } from "../models/registry.js";
import { checkCard } from "../risk/check-card.js";
import { RiskModel } from "../risk/risk-model.js";
import { bifOf, importBif, importSeverity } from "../severity/networks.js";
import type { Database } from "../store/store.js";

const SEVERITY_FILE = "model.json.gz";

/** `out` is a file with the kind's ending, or a folder to put one in. Gives its path. All but BIF hold the whole model. */
export async function exportModel(database: Database, { version, card }: StoredModel, out?: string): Promise<string> {
  const [usualName, endings] = card.kind === "risk" ? [MODEL_FILE, [".onnx"]] : [SEVERITY_FILE, [".gz", ".bif"]];
  const named = out ?? usualName.replace("model", version);
  const ending = extname(named).toLowerCase();
  if ([".onnx", ".gz", ".bif"].includes(ending) && !endings.includes(ending)) {
    throw new UserError(
      `A ${card.kind} model cannot be written as ${ending}; end the name in ${endings.join(" or ")}.`,
    );
  }
  const path = endings.includes(ending) ? named : join(named, usualName);
  const file = await loadModelFile(database, version);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, ending === ".bif" ? bifOf(file) : file);
  return path;
}

/** Stores an exported model or a BIF network, once it is seen to be whole and to work here. */
export async function importModel(database: Database, source: string, target?: string): Promise<string> {
  const usualName = existsSync(join(source, SEVERITY_FILE)) ? SEVERITY_FILE : MODEL_FILE;
  const path = (await stat(source)).isDirectory() ? join(source, usualName) : source;
  const file = await readFile(path);
  if (/\.bif$/i.test(path)) return importBif(database, new TextDecoder().decode(file), target);
  if (/\.gz$/i.test(path)) return importSeverity(database, file);

  const predictor = await Predictor.load(file);
  checkCard(predictor, source);
  const { card } = new RiskModel(versionOf("risk", file), predictor);
  return storeModel(database, card, file);
}
