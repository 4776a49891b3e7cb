import type { Column } from "../columns.js";
import type { Spans } from "./spans.js";

/** Trimmed text, which is "" for an empty cell, or a number that the format itself stores as one. */
export type Cell = string | number;

export interface RawRow {
  line: number;
  /** May be shorter than the headers. */
  cells: Cell[];
  /** What is wrong with the row as a whole. */
  malformed?: string;
}

/** A file of any format, seen as headers and rows of cells. */
export interface Sheet {
  path: string;
  headers: string[];
  /** Whether 1.234 is a decimal when nothing in the file says otherwise. */
  presumesPoint: boolean;
  /** Whether the format declares a column to be numbers, so that its text has a decimal point whatever is stated. */
  isNumeric?(column: number): boolean;
  /** Every row of data, in the file's order. */
  rows(): AsyncIterable<RawRow[]> | Iterable<RawRow[]>;
  /** A faster way to the same rows, given the line of the first. It may stop early, where the file is irregular. */
  scan?(firstLine: number, wanted: Wanted[]): AsyncIterable<Block>;
}

export interface Wanted extends Pick<Column, "type"> {
  column: number;
}

/** Some rows of a scan. */
export interface Block {
  lines: Float64Array;
  /** One for each that was wanted. */
  columns: Spans[];
  nextLine: number;
  /** Whether the file has no more rows. */
  isLast: boolean;
}

export function cellText(cell: Cell | undefined): string {
  return typeof cell === "string" ? cell : String(cell ?? "");
}

/** A cell's text for reading as a number. The exponent keeps a stored 1.234 from being taken for 1234. */
export function numberText(cell: Cell | undefined): string {
  const text = cellText(cell);
  return typeof cell === "number" && /\.\d+$/.test(text) ? `${text}e0` : text;
}

/** A file's rows from `firstLine` on, in order: by its scan for as far as that goes, and then as they come. */
export async function* scanThenRows(
  sheet: Sheet,
  firstLine: number,
  wanted: Wanted[],
): AsyncGenerator<Block | RawRow[]> {
  let fromLine = firstLine;
  for await (const block of sheet.scan?.(firstLine, wanted) ?? []) {
    yield block;
    if (block.isLast) return;
    fromLine = block.nextLine;
  }
  for await (const rows of sheet.rows()) yield rows.filter(({ line }) => line >= fromLine);
}

/** The rows that come first, from which the habits of the rest are guessed. */
export async function firstRows(sheet: Sheet, limit: number): Promise<RawRow[]> {
  for await (const rows of sheet.rows()) if (rows.length > 0) return rows.slice(0, limit);
  return [];
}
