import { MEGABYTE } from "../limits.js";
import type { Cells } from "./cells.js";

const [COMMA, LF, ZERO] = Buffer.from(",\n0");
const MAX_NUMBER_LENGTH = 25;

/** Quoted if a reader that splits at commas, or a spreadsheet that splits at semicolons or tabs, would cut it. */
export function csvCell(text: string): string {
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** What makes a cell of one column's text. */
type Spelling = (text: string) => string;

/** A batch as CSV, in pieces of about a megabyte. */
export function* csvBytes(batch: Cells[], spellings: Spelling[]): Generator<Buffer> {
  const rowCount = batch[0]?.length ?? 0;
  const roomForNumbers = batch.length * (MAX_NUMBER_LENGTH + 1);
  let bytes = Buffer.allocUnsafe(MEGABYTE + roomForNumbers);
  let end = 0;
  for (let row = 0; row < rowCount; row++) {
    const start = end;
    for (let column = 0; column < batch.length; column++) {
      const value = batch[column][row];
      if (value === 0) bytes[end++] = ZERO;
      else if (typeof value === "number") end = Number.isNaN(value) ? end : putAscii(bytes, end, String(value));
      else if (value !== null) {
        const cell = spellings[column](value);
        const needed = end + 3 * cell.length + roomForNumbers;
        if (needed > bytes.length) bytes = Buffer.concat([bytes], 2 * needed);
        end = putText(bytes, end, cell);
      }
      bytes[end++] = COMMA;
    }
    // A row of one empty cell would be an empty line, which readers skip.
    if (end - start === 1) end = putAscii(bytes, start, '"",');
    bytes[end - 1] = LF;
    if (end >= MEGABYTE) {
      yield bytes.subarray(0, end);
      [bytes, end] = [Buffer.allocUnsafe(MEGABYTE + roomForNumbers), 0];
    }
  }
  if (end > 0) yield bytes.subarray(0, end);
}

/** For short text this beats `Buffer.write`, which leaves JavaScript at each call. */
function putAscii(bytes: Buffer, start: number, text: string): number {
  for (let index = 0; index < text.length; index++) bytes[start + index] = text.charCodeAt(index);
  return start + text.length;
}

function putText(bytes: Buffer, start: number, text: string): number {
  return /[^ -~]/.test(text) ? start + bytes.write(text, start) : putAscii(bytes, start, text);
}
