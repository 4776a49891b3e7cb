// Networks that come from, and go to, other programs and installations.
import { UserError } from "../common/errors.js";
import { readBif, writeBif } from "../learn/bayes/bif.js";
import { JunctionTree } from "../learn/bayes/junction-tree.js";
import { Problem } from "../common/problem.js";
import { storeModel } from "../models/registry.js";
import type { Database } from "../store/store.js";
import { checkSeverityFile } from "./check-file.js";
import { findFactor } from "./evidence.js";
import { packSeverity, unpackSeverity, type SeverityFile } from "./model-file.js";

/** Stores a ready network, keeping every name in it. One too dense to compile is refused. */
export function importBif(database: Database, text: string, target: string | undefined): Promise<string> {
  if (target === undefined)
    throw new UserError("A BIF file does not say which node is the severity; name it with --target.");
  const card = { kind: "severity", simulated: false, auc: null, objections: [], target, assumed: [], training: null };
  const file = { card, network: readBif(text), codings: [], cases: [] } as SeverityFile;
  const variable = findFactor(file, target);
  if (variable instanceof Problem) throw new UserError(variable.message);
  card.target = file.network[variable].name;
  return importSeverity(database, packSeverity(file));
}

export function importSeverity(database: Database, bytes: Uint8Array): Promise<string> {
  const file = unpackSeverity(bytes);
  checkSeverityFile(file);
  new JunctionTree(file.network);
  return storeModel(database, file.card, bytes);
}

export function bifOf(bytes: Uint8Array): string {
  return writeBif(unpackSeverity(bytes).network);
}
