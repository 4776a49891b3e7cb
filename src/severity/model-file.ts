import { createHash } from "node:crypto";
import { gunzipSync, gzipSync } from "node:zlib";
import { UserError } from "../common/errors.js";
import type { Cases } from "../learn/bayes/estimate.js";
import type { Network } from "../learn/bayes/network.js";
import type { SeverityCard } from "./card.js";

/** How other spellings find a learnt factor's states. */
export interface Coding {
  /** The rare values that are pooled in the state `other`. */
  pooled: string[];
  /** The first states are bands of numbers, and each but the last ends just below its edge. */
  edges: number[] | null;
}

export interface SeverityFile {
  card: SeverityCard;
  network: Network;
  /** These two have an entry for each learnt variable, and those come first. */
  codings: Coding[];
  cases: Cases;
}

const FORMAT = "telerisk-severity-1";
const LARGEST_BYTES = 2 ** 28;

const checksum = (text: string): string => createHash("sha256").update(text).digest("hex");

/** Gzipped JSON: the model as a text, with the checksum of that text. */
export function packSeverity({ cases, ...rest }: SeverityFile): Uint8Array {
  const model = JSON.stringify({ ...rest, cases: cases.map((column) => Buffer.from(column).toString("base64")) });
  return gzipSync(JSON.stringify({ format: FORMAT, sha256: checksum(model), model }));
}

export function unpackSeverity(bytes: Uint8Array): SeverityFile {
  try {
    const { format, sha256, model } = JSON.parse(
      gunzipSync(bytes, { maxOutputLength: LARGEST_BYTES }).toString(),
    ) as Record<string, string>;
    if (format === FORMAT && sha256 === checksum(model)) {
      const file = JSON.parse(model) as Omit<SeverityFile, "cases"> & { cases: string[] };
      return { ...file, cases: file.cases.map((column) => Buffer.from(column, "base64")) };
    }
  } catch {
    // Refused below, like any other file that is not ours.
  }
  throw new UserError('The file is damaged, or is not a severity model; make it again with "telerisk models export".');
}
