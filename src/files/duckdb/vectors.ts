// Whole columns of a DuckDB chunk at once, since the library's own readers cost a call for each value.
// None of them looks for NULLs, so the query must leave none.
import type { DuckDBDataChunk } from "@duckdb/node-api";
import duckdb from "@duckdb/node-bindings";
import type { Spans } from "../formats/spans.js";

// The C API's duckdb_string_t: a 32-bit length, then either the text itself or 4 bytes of it and a pointer.
const STRING_SIZE = 16;
const INLINE_AT = 4;
const MAX_INLINE = 12;
const POINTER_AT = 8;

/** A view of the chunk's own memory, so use it while the chunk is still held. */
export function doublesOf(chunk: DuckDBDataChunk, column: number): Float64Array {
  const { buffer, byteOffset } = vectorBytes(chunk, column, Float64Array.BYTES_PER_ELEMENT);
  return new Float64Array(buffer, byteOffset, chunk.rowCount);
}

export function textSpansOf(chunk: DuckDBDataChunk, column: number): Spans {
  const { rowCount } = chunk;
  const strings = vectorBytes(chunk, column, STRING_SIZE);
  const words = new Uint32Array(strings.buffer, strings.byteOffset, rowCount * 4);
  const addressOf = (row: number): number => words[4 * row + 2] + words[4 * row + 3] * 2 ** 32;
  const offsets = new Int32Array(rowCount + 1);
  for (let row = 0; row < rowCount; row++) offsets[row + 1] = offsets[row] + words[4 * row];

  const bytes = Buffer.allocUnsafe(offsets[rowCount]);
  for (let row = 0, next = 1; row < rowCount; row = next++) {
    const start = offsets[row];
    const length = words[4 * row];
    if (length <= MAX_INLINE) {
      for (let at = 0; at < length; at++) bytes[start + at] = strings[row * STRING_SIZE + INLINE_AT + at];
      continue;
    }
    // Long strings mostly lie end to end, and then one call fetches them all.
    const base = addressOf(row) - start;
    while (next < rowCount && words[4 * next] > MAX_INLINE && addressOf(next) === base + offsets[next]) next++;
    const pointerAt = strings.byteOffset + row * STRING_SIZE + POINTER_AT;
    bytes.set(duckdb.get_data_from_pointer(strings.buffer as ArrayBuffer, pointerAt, offsets[next] - start), start);
  }
  return { bytes, starts: offsets.slice(0, -1), ends: offsets.subarray(1) };
}

function vectorBytes({ chunk, rowCount }: DuckDBDataChunk, column: number, itemSize: number): Uint8Array {
  return duckdb.vector_get_data(duckdb.data_chunk_get_vector(chunk, column), rowCount * itemSize);
}
