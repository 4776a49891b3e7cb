import { UserError } from "../../common/errors.js";
import { headerKey } from "../columns.js";
import { MAX_HEADER_ROW } from "../limits.js";
import { type Cell, cellText, type RawRow } from "./sheet.js";

export interface HeaderRow {
  /** 0 for names that the user gave. */
  line: number;
  headers: string[];
  /** Two for each header that we know, and one for being as wide as the rows below. */
  score: number;
  /** The rows that are passed over as a title. */
  above: RawRow[];
}

/** The first of the rows that look most like the header, or the `given` names. Undefined if all rows are empty. */
export function findHeaderRow(allRows: RawRow[], names: string[], given?: string[]): HeaderRow | undefined {
  const rows = allRows.filter(({ cells }) => filledWidth(cells) > 0).slice(0, 2 * MAX_HEADER_ROW);
  if (rows.length === 0) return undefined;
  const width = commonest(rows.map(({ cells }) => cells.length));
  if (given) return { line: 0, headers: given, score: width === given.length ? 2 : Number(width > 1), above: [] };

  const keys = new Set(names.map(headerKey));
  let best: HeaderRow | undefined;
  for (const { line, cells } of rows.slice(0, MAX_HEADER_ROW)) {
    const headers = cells.map(cellText);
    const filled = headers.filter(Boolean);
    const known = new Set(filled.map(headerKey).filter((key) => keys.has(key)));
    const isFull = filled.length > 1 && filled.length > width / 2 && width > 1;
    const score = 2 * known.size + Number(isFull);
    if (!best || score > best.score) best = { line, headers, score, above: rows.filter((row) => row.line < line) };
  }
  return best;
}

/** Sorting a whole sheet moves its header down among the data, and the rows above must not be lost as a title. */
export function refuseDataAbove(path: string, { line, headers, above }: HeaderRow): void {
  const enough = Math.max(3, 0.7 * filledWidth(headers));
  const data = above.find(({ cells }) => {
    const filled = cells.map(cellText).filter(Boolean);
    return (
      filled.length >= enough &&
      cells.length <= headers.length &&
      !filled[0].startsWith("#") &&
      filled.some((text) => /^-?\d/.test(text))
    );
  });
  if (data) {
    throw new UserError(
      `Line ${data.line} of ${path} looks like data but is above the header on line ${line}; move it below, or remove it.`,
    );
  }
}

/** Tells the rows that hold data from empty rows, comments and the header come again. */
export function dataRowTest(headers: string[]): (cells: Cell[]) => boolean {
  const keys = headers.map(headerKey);
  const repeatsHeader = (cells: Cell[]): boolean =>
    keys.every((key, column) => {
      const cell = cells[column] ?? "";
      // The first character settles nearly every row, at a fraction of the cost.
      return typeof cell === "string" && mayStartAlike(cell, key) && headerKey(cell) === key;
    });
  return (cells) => {
    const width = filledWidth(cells);
    const isComment = width === 1 && headers.length > 1 && /^#( |$)/.test(cellText(cells[0]));
    return width > 0 && !isComment && !repeatsHeader(cells);
  };
}

/** How many cells there are up to the last that is filled. */
export function filledWidth(cells: Cell[]): number {
  return cells.findLastIndex((cell) => cell !== "") + 1;
}

function mayStartAlike(cell: string, key: string): boolean {
  return !/^\w/.test(cell) || cell[0] === "_" || cell[0].toLowerCase() === key[0];
}

/** The greatest of the most frequent values. */
function commonest(values: number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0][0];
}
