import { createHash } from "node:crypto";
import { modelProto, type EntryProto } from "./proto.js";

export const FORMAT = 1;

/** Each is a key of the file's metadata, whose value is JSON. */
const KEYS = ["telerisk_format", "features", "leaf_covers", "test_vectors", "notes"] as const;

export type Metadata = Record<(typeof KEYS)[number], unknown>;

/**
 * A whole file: two Protocol Buffers messages, one after the other, are one message with the fields of both. It ends
 * with a checksum, which shows damage but is no signature.
 */
export function seal(graph: Uint8Array, metadata: Metadata): Uint8Array {
  const entries = KEYS.map((key) => ({ key, value: JSON.stringify(metadata[key] ?? null) }));
  return Buffer.concat([graph, encode([...entries, { key: "sha256", value: checksum(entries, graph) }])]);
}

/** Null unless the file is just as `seal` left it. Decoders forgive different things, so this goes by the bytes. */
export function sealedGraphOf(file: Uint8Array, entries: EntryProto[]): Uint8Array | null {
  const tail = encode(entries);
  const graph = file.subarray(0, -tail.length);
  const isIntact = Buffer.compare(file.subarray(graph.length), tail) === 0;
  return isIntact && textOf(entries, "sha256") === checksum(entries, graph) ? graph : null;
}

export function parseMetadata(entries: EntryProto[]): Metadata {
  return Object.fromEntries(KEYS.map((key) => [key, JSON.parse(textOf(entries, key) ?? "null")])) as Metadata;
}

export function textOf(entries: EntryProto[], key: keyof Metadata | "sha256"): string | undefined {
  return entries.find((entry) => entry.key === key)?.value;
}

function checksum(entries: EntryProto[], graph: Uint8Array): string {
  const digest = createHash("sha256").update(graph);
  for (const key of KEYS) digest.update(`\n${textOf(entries, key)}`);
  return digest.digest("hex");
}

function encode(metadataProps: EntryProto[]): Uint8Array {
  return modelProto.encode({ metadataProps });
}
