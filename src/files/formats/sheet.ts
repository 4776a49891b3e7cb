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
  /** A faster way to the same rows, given the line of the first, if the file may be regular enough for it. */
  scan?(firstLine: number): Promise<Scan | undefined>;
}

/** How DuckDB reads a file by itself. It can be trusted only if it gives exactly `rowCount` rows, one to a line. */
export interface Scan {
  from: string;
  firstLine: number;
  rowCount: number;
  cell(column: number): SqlCell;
}

/** SQL for a cell as text, NULL when empty, and as a DOUBLE or a timestamp where the format stores one. */
export interface SqlCell {
  text: string;
  number?: string;
  timestamp?: { value: string; isWallClock: boolean };
}

export function cellText(cell: Cell | undefined): string {
  return typeof cell === "string" ? cell : String(cell ?? "");
}

/** A cell's text for reading as a number. The exponent keeps a stored 1.234 from being taken for 1234. */
export function numberText(cell: Cell | undefined): string {
  const text = cellText(cell);
  return typeof cell === "number" && /\.\d+$/.test(text) ? `${text}e0` : text;
}

/** The rows that come first, from which the habits of the rest are guessed. */
export async function firstRows(sheet: Sheet, limit: number): Promise<RawRow[]> {
  for await (const rows of sheet.rows()) if (rows.length > 0) return rows.slice(0, limit);
  return [];
}
