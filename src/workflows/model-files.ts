import { existsSync } from "node:fs";
import { mkdir, readFile, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { UserError } from "../common/errors.js";
import { loadModelFile, MODEL_KINDS, type ModelKind, type StoredModel } from "../models/registry.js";
import type { Database } from "../store/store.js";
import { ENDINGS, kindOf } from "./model-kinds/kind.js";

const nameInFolder = (kind: ModelKind): string => `model${ENDINGS[kind][0]}`;

function formatOf(path: string): { kind: ModelKind; ending: string } | undefined {
  return MODEL_KINDS.flatMap((kind) => ENDINGS[kind].map((ending) => ({ kind, ending }))).find(({ ending }) =>
    path.toLowerCase().endsWith(ending),
  );
}

/** `out` is a file with the kind's ending, or a folder to put one in. Gives its path. All but BIF hold the whole model. */
export async function exportModel(database: Database, { version, card }: StoredModel, out?: string): Promise<string> {
  const named = out ?? `${version}${ENDINGS[card.kind][0]}`;
  const path = formatOf(named) ? named : join(named, nameInFolder(card.kind));
  const { kind, ending } = formatOf(path)!;
  if (kind !== card.kind) {
    throw new UserError(
      `A ${card.kind} model cannot be written as ${ending}; end the name in ${ENDINGS[card.kind].join(" or ")}.`,
    );
  }
  const file = await loadModelFile(database, version);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, (await kindOf(kind)).convert?.(file, ending) ?? file);
  return path;
}

/** Stores an exported model or a BIF network, once it is seen to be whole and to work here. */
export async function importModel(database: Database, name: string, target?: string): Promise<string> {
  const inFolder = MODEL_KINDS.map((kind) => join(name, nameInFolder(kind)));
  const path = (await stat(name)).isDirectory() ? (inFolder.find((file) => existsSync(file)) ?? inFolder[0]) : name;
  const { kind, ending } = formatOf(path) ?? formatOf(inFolder[0])!;
  return (await kindOf(kind)).store(database, await readFile(path), { name, ending, target });
}
