import Papa from "papaparse";
import { UserError } from "../../common/errors.js";
import { unguardFormula } from "../formula-guard.js";
import { MAX_LINE_LENGTH } from "../limits.js";
import type { RawRow } from "./sheet.js";
import { countLineBreaks, type Passage } from "./text.js";

interface Split {
  rows: RawRow[];
  /** The row at which splitting stopped, for a quote that is still open or is closed in mid-cell. */
  stop?: { line: number; isOpen: boolean };
}

/** Cuts text into rows of cells, each with its true line. */
export function splitPassage({ firstLine, text }: Passage, separator: string): Split {
  const hasQuotes = text.includes('"');
  const { data, errors } = Papa.parse<string[]>(hasQuotes ? unpadQuotes(text, separator) : text, {
    delimiter: separator,
    newline: "\n",
  });
  const rows: RawRow[] = [];
  let line = firstLine;
  for (const cells of data.slice(0, errors[0]?.row)) {
    rows.push({ line: line++, cells });
    for (let index = 0; index < cells.length; index++) {
      if (hasQuotes) line += countLineBreaks(cells[index]);
      cells[index] = tidy(cells[index]);
    }
  }
  return { rows, stop: errors[0] && { line, isOpen: errors[0].code === "MissingQuotes" } };
}

/** The rows of a file from `fromLine` on. What is above may be any prose. */
export async function* splitPassages(
  path: string,
  passages: AsyncIterable<Passage>,
  separator: string,
  fromLine: number,
): AsyncGenerator<RawRow[]> {
  let open: Passage | undefined;
  for await (const next of passages) {
    const passage = open ? { ...open, text: `${open.text}\n${next.text}` } : linesFrom(next, fromLine);
    const { rows, stop } = splitPassage(passage, separator);
    open = stop && linesFrom(passage, stop.line);
    if (stop && (!stop.isOpen || open!.text.length > MAX_LINE_LENGTH)) throw unclosedQuote(path, stop.line);
    yield rows;
  }
  if (open) throw unclosedQuote(path, open.firstLine);
}

export function linesFrom(passage: Passage, firstLine: number): Passage {
  if (firstLine <= passage.firstLine) return passage;
  const lines = passage.text.split("\n");
  return { firstLine, text: lines.slice(firstLine - passage.firstLine).join("\n") };
}

/** Drops the spaces around a quoted cell, as in `a, "b"`, which would make the quotes part of the value. */
function unpadQuotes(text: string, separator: string): string {
  if (separator === " " || !/ "|" /.test(text)) return text;
  const paddedQuote = new RegExp(`(?<=^|[${separator}]) *("[^"]*(?:""[^"]*)*") *`, "gm");
  return text.replace(paddedQuote, "$1");
}

export function tidy(cell: string): string {
  const unguarded = unguardFormula(cell);
  if (unguarded !== cell) return unguarded;
  const text = cell.trim();
  // Exporters write ="007" to make a spreadsheet keep the zeros.
  return text.startsWith('="') ? text.replace(/^="([^"]*)"$/, "$1") : text;
}

function unclosedQuote(path: string, line: number): UserError {
  return new UserError(
    `A quote on line ${line} of ${path} is not closed at the end of its cell; close it, and double any quote inside a quoted cell.`,
  );
}
