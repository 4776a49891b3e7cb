// The cheap way through a UTF-8 file with a row to a line. It stops at the first line that needs more care, and
// split-cells.ts reads the rest.
import { isUtf8 } from "node:buffer";
import { headerKey } from "../columns.js";
import { MAX_LINE_LENGTH, MEGABYTE } from "../limits.js";
import { type InputFile, readBytes } from "./bytes.js";
import { dataRowTest } from "./header-row.js";
import type { Block, Wanted } from "./sheet.js";
import { textAt, tidySpans } from "./spans.js";
import { tidy } from "./split-cells.js";

const [NUL, LF, CR, QUOTE, ZERO, NINE] = Buffer.from('\0\n\r"09');
const CHUNK_BYTES = MEGABYTE / 4;
const IRREGULAR = -1;

export async function* scanDelimited(
  file: InputFile,
  { separator, headers }: { separator: string; headers: string[] },
  firstLine: number,
  wanted: Wanted[],
): AsyncGenerator<Block> {
  const splitter = new LineSplitter(separator.charCodeAt(0), headers, wanted);
  let line = 1;
  for await (const { bytes, isLast } of wholeLines(file)) {
    if (!isUtf8(bytes) || bytes.includes("\ufffd")) return;
    let at = 0;
    for (; line < firstLine && at < bytes.length; line++) {
      const end = bytes.indexOf(LF, at);
      if (bytes.subarray(at, Math.max(at, end - 1)).includes(CR)) return;
      at = end + 1;
    }
    if (line < firstLine) continue;
    const { isWhole, ...block } = splitter.split(bytes, at, line);
    yield { ...block, isLast: isLast && isWhole };
    if (!isWhole) return;
    line = block.nextLine;
  }
}

/** Pieces that each end with a line feed, up to any line that is too long. */
async function* wholeLines(file: InputFile): AsyncGenerator<{ bytes: Buffer; isLast: boolean }> {
  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of readBytes(file, CHUNK_BYTES)) {
    const bytes = Buffer.concat([rest, chunk]);
    if (bytes.length > MAX_LINE_LENGTH) return;
    const end = bytes.lastIndexOf(LF) + 1;
    rest = bytes.subarray(end);
    if (end > 0) yield { bytes: bytes.subarray(0, end), isLast: false };
  }
  yield { bytes: Buffer.concat([rest, Buffer.of(LF)]), isLast: true };
}

interface Place {
  at: number;
  line: number;
  /** Of the rows so far. */
  count: number;
}

class LineSplitter {
  private readonly isData: (cells: string[]) => boolean;
  /** The columns in which a leading digit shows that a row is neither blank, a comment nor the header again. */
  private readonly telling: number[];
  /** Where each cell of the current line starts and ends. */
  private readonly bounds: Int32Array;
  /** The places in `bounds` of the wanted cells. */
  private readonly kept: Int32Array;

  constructor(
    private readonly separator: number,
    headers: string[],
    private readonly wanted: Wanted[],
  ) {
    this.isData = dataRowTest(headers);
    this.telling = headers.flatMap((header, column) => (/^\d/.test(headerKey(header)) ? [] : column));
    this.bounds = new Int32Array(2 * headers.length);
    this.kept = Int32Array.from(wanted.flatMap(({ column }) => [2 * column, 2 * column + 1]));
  }

  split(bytes: Buffer, at: number, line: number): Omit<Block, "isLast"> & { isWhole: boolean } {
    // Blank lines need no room, and a row has at least a byte for each cell.
    const room = Math.min(countLines(bytes), Math.ceil((2 * bytes.length) / this.bounds.length));
    const table = new Int32Array(this.kept.length * room);
    const lines = new Float64Array(room);
    const place = { at, line, count: 0 };
    this.fill(bytes, place, table, lines);
    const part = (index: number): Int32Array => table.subarray(index * room, index * room + place.count);
    const columns = this.wanted.map((_, index) => ({ bytes, starts: part(2 * index), ends: part(2 * index + 1) }));
    for (const spans of columns) tidySpans(spans, tidy);
    return { lines: lines.subarray(0, place.count), columns, nextLine: place.line, isWhole: place.at === bytes.length };
  }

  /** Moves `place` on, up to the first irregular line. `table` gets a stretch as long as `lines` for each kept bound. */
  private fill(bytes: Buffer, place: Place, table: Int32Array, lines: Float64Array): void {
    const { bounds, kept } = this;
    for (; place.at < bytes.length; place.line++) {
      const { at, count } = place;
      const isBlank = bytes[at] === LF || (bytes[at] === CR && bytes[at + 1] === LF);
      const next = isBlank ? bytes.indexOf(LF, at) + 1 : this.splitLine(bytes, at);
      if (next === IRREGULAR) return;
      place.at = next;
      if (isBlank || !this.holdsData(bytes)) continue;
      for (let index = 0; index < kept.length; index++) table[index * lines.length + count] = bounds[kept[index]];
      lines[place.count++] = place.line;
    }
  }

  /** Fills `bounds`, and gives where the next line starts. */
  private splitLine(bytes: Buffer, at: number): number {
    const { bounds, separator } = this;
    for (let bound = 0; ; bound += 2) {
      let byte = bytes[at];
      if (byte === QUOTE) {
        if ((at = this.unquote(bytes, at, bound)) === IRREGULAR) return IRREGULAR;
        byte = bytes[at];
      } else {
        bounds[bound] = at;
        while (byte !== separator && (byte > QUOTE || !endsCell(byte))) byte = bytes[++at];
        bounds[bound + 1] = at;
      }
      if (bound + 2 < bounds.length) {
        if (byte !== separator) return IRREGULAR;
        at++;
      } else {
        if (byte === CR) at++;
        return bytes[at] === LF ? at + 1 : IRREGULAR;
      }
    }
  }

  /** Makes doubled quotes single, in place, and gives the place after the closing one. */
  private unquote(bytes: Buffer, at: number, bound: number): number {
    let end = (this.bounds[bound] = ++at);
    for (; bytes[at] !== QUOTE || bytes[++at] === QUOTE; at++) {
      if (bytes[at] !== QUOTE && endsCell(bytes[at])) return IRREGULAR;
      bytes[end++] = bytes[at];
    }
    this.bounds[bound + 1] = end;
    return at;
  }

  private holdsData(bytes: Buffer): boolean {
    const { bounds, telling } = this;
    for (let index = 0; index < telling.length; index++) {
      const start = bounds[2 * telling[index]];
      if (bytes[start] >= ZERO && bytes[start] <= NINE && start < bounds[2 * telling[index] + 1]) return true;
    }
    const row = { bytes, starts: bounds.filter((_, at) => at % 2 === 0), ends: bounds.filter((_, at) => at % 2 === 1) };
    return this.isData(Array.from(row.starts, (_, cell) => tidy(textAt(row, cell))));
  }
}

function endsCell(byte: number): boolean {
  return byte === LF || byte === CR || byte === QUOTE || byte === NUL;
}

function countLines(bytes: Buffer): number {
  let count = 0;
  for (let at = bytes.indexOf(LF); at >= 0; at = bytes.indexOf(LF, at + 1)) count++;
  return count;
}
