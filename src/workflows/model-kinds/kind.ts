import type { ModelCard, ModelKind } from "../../models/registry.js";
import type { Standing } from "../../report/standing.js";
import type { Database } from "../../store/store.js";

/** The endings of each kind's files, by which an import tells the kind. The first is the usual one. */
export const ENDINGS: Record<ModelKind, readonly string[]> = {
  risk: [".onnx"],
  severity: [".json.gz", ".gz", ".bif"],
  safety: [".json"],
  roads: [".zip"],
};

export interface Description {
  /** For `--json`. */
  details: object;
  lines: string[];
}

/** A file that a user has named. */
export interface Source {
  /** As it was given, for messages. */
  name: string;
  /** One of the kind's `ENDINGS`. */
  ending: string;
  /** From `--target`. */
  target?: string;
}

/** What the registry's commands need of a kind of model. It is the default export of the file named for the kind. */
export interface KindOfModel<Card extends ModelCard = ModelCard, Report extends Standing = Standing> {
  describe(card: Card): Description;
  /** All of a model's figures, as plain data. */
  report(database: Database, standing: Standing): Promise<Report>;
  /** The report as one HTML page. */
  page(report: Report): Promise<string>;
  /** Stores a file once it is seen to be whole and to work here, and gives its version. */
  store(database: Database, file: Uint8Array, source: Source): Promise<string>;
  /** What to export under an ending, where that is not always the stored file. */
  convert?(file: Uint8Array, ending: string): Uint8Array | string;
}

export async function kindOf(kind: ModelKind): Promise<KindOfModel> {
  return ((await import(/* @vite-ignore */ `./${kind}.js`)) as { default: KindOfModel }).default;
}
