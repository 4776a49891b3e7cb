import { createHash } from "node:crypto";

/** The name of a model's file within a folder. */
export const MODEL_FILE = "model.onnx";

/** A version is its file's digest, so it is the same in every installation. */
export function versionOf(kind: string, file: Uint8Array): string {
  return `${kind}-${createHash("sha256").update(file).digest("hex").slice(0, 12)}`;
}
