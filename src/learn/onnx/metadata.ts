import { createHash } from "node:crypto";
import { ModelProto, type Onnx } from "./proto.js";

export const FORMAT = 1;

/** Each is a key of the file's metadata, whose value is JSON. */
const KEYS = ["telerisk_format", "features", "leaf_covers", "test_vectors", "notes"] as const;

export type Metadata = Record<(typeof KEYS)[number], unknown>;

/** Sealed with a checksum over itself and the graph, which shows damage but is no signature. */
export function sealMetadata(metadata: Metadata, graph: Uint8Array): Onnx.IStringStringEntryProto[] {
  const entries = KEYS.map((key) => ({ key, value: JSON.stringify(metadata[key] ?? null) }));
  return [...entries, { key: "sha256", value: checksum(entries, graph) }];
}

/** Two Protocol Buffers messages, one after the other, are one message with the fields of both. */
export function joinFile(graph: Uint8Array, entries: Onnx.IStringStringEntryProto[]): Uint8Array {
  return Buffer.concat([graph, ModelProto.encode({ metadataProps: entries }).finish()]);
}

export function isSealed(entries: Onnx.IStringStringEntryProto[], graph: Uint8Array): boolean {
  return textOf(entries, "sha256") === checksum(entries, graph);
}

export function parseMetadata(entries: Onnx.IStringStringEntryProto[]): Metadata {
  return Object.fromEntries(KEYS.map((key) => [key, JSON.parse(textOf(entries, key) ?? "null")])) as Metadata;
}

export function textOf(entries: Onnx.IStringStringEntryProto[], key: keyof Metadata | "sha256"): string | undefined {
  return entries.find((entry) => entry.key === key)?.value ?? undefined;
}

function checksum(entries: Onnx.IStringStringEntryProto[], graph: Uint8Array): string {
  const digest = createHash("sha256").update(graph);
  for (const key of KEYS) digest.update(`\n${textOf(entries, key)}`);
  return digest.digest("hex");
}
