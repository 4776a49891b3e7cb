import type { Spans } from "../formats/spans.js";

/** Some rows, column by column. `numbers[0]` has the code of each row's vehicle. No text has a NUL. */
export interface Chunk {
  numbers: Float64Array[];
  texts: Spans[];
}

/** Where each vehicle's rows are in a run: those of `codes[i]` lie from `rowStarts[i]` up to `rowStarts[i + 1]`. */
export interface RunIndex {
  codes: Int32Array;
  rowStarts: Int32Array;
  textStarts: Int32Array;
}

/** Rows sorted by vehicle, and packed row after row: all their numbers, and all their texts with a NUL after each. */
export interface Run {
  numbers: Float64Array;
  text: Uint8Array;
  index: RunIndex;
}

/** A counting sort, which keeps each vehicle's rows in their order. `order` has every code, as they are to come. */
export function sortRun(chunks: Chunk[], order: number[], room: Float64Array): Run {
  // First each vehicle's size, then where its next row goes.
  const nextRow = new Int32Array(order.length);
  const nextByte = new Int32Array(order.length);
  for (const chunk of chunks) measure(chunk, nextRow, nextByte);

  const codes = Int32Array.from(order.filter((code) => nextRow[code] > 0));
  const rowStarts = new Int32Array(codes.length + 1);
  const textStarts = new Int32Array(codes.length + 1);
  codes.forEach((code, index) => {
    rowStarts[index + 1] = rowStarts[index] + nextRow[code];
    textStarts[index + 1] = textStarts[index] + nextByte[code];
    nextRow[code] = rowStarts[index];
    nextByte[code] = textStarts[index];
  });

  const numbers = room.subarray(0, rowStarts[codes.length] * chunks[0].numbers.length);
  const text = new Uint8Array(textStarts[codes.length]);
  for (const chunk of chunks) {
    placeNumbers(chunk.numbers, numbers, nextRow);
    placeTexts(chunk, text, nextByte);
  }
  return { numbers, text, index: { codes, rowStarts, textStarts } };
}

function measure({ numbers: [codes], texts }: Chunk, rows: Int32Array, bytes: Int32Array): void {
  for (let row = 0; row < codes.length; row++) rows[codes[row]]++;
  for (const { starts, ends } of texts) {
    for (let row = 0; row < codes.length; row++) bytes[codes[row]] += ends[row] - starts[row] + 1;
  }
}

function placeNumbers(columns: Float64Array[], sorted: Float64Array, nextRow: Int32Array): void {
  const [codes] = columns;
  const width = columns.length;
  for (let row = 0; row < codes.length; row++) {
    const start = nextRow[codes[row]]++ * width;
    for (let column = 0; column < width; column++) sorted[start + column] = columns[column][row];
  }
}

function placeTexts({ numbers: [codes], texts }: Chunk, sorted: Uint8Array, nextByte: Int32Array): void {
  for (let row = 0; row < codes.length; row++) {
    let to = nextByte[codes[row]];
    for (let column = 0; column < texts.length; column++, to++) {
      const { bytes, starts, ends } = texts[column];
      for (let from = starts[row], end = ends[row]; from < end; from++) sorted[to++] = bytes[from];
    }
    nextByte[codes[row]] = to;
  }
}
