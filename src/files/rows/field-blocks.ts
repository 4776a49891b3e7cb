import type { Day } from "../../common/calendar.js";
import { type Block, type RawRow, scanThenRows, type Sheet } from "../formats/sheet.js";
import { type Spans, spansOf, textAt } from "../formats/spans.js";
import { type Field, textOf } from "./fields.js";
import { LogDays } from "./log-days.js";

/** Some rows, field by field. */
export interface FieldBlock {
  lines: Float64Array;
  cells: Spans[];
  /** What is wrong with each row as a whole. */
  malformed?: (string | undefined)[];
}

/** A file's rows from `firstLine` on. With a `date`, each row's day depends on the rows before it, so there is no scan. */
export async function* fieldBlocks(
  sheet: Sheet,
  fields: Field[],
  firstLine: number,
  date: Day | undefined,
): AsyncGenerator<FieldBlock> {
  const wanted = fields.flatMap(({ sources, type }) =>
    sources.map((column) => ({ column, type: sources.length === 1 ? type : "text" })),
  );
  const logDays = date === undefined ? undefined : new LogDays(sheet.path, date);
  for await (const part of logDays ? sheet.rows() : scanThenRows(sheet, firstLine, wanted))
    yield "columns" in part ? fromBlock(part, fields) : fromRows(part, fields, logDays);
}

function fromBlock({ lines, columns }: Block, fields: Field[]): FieldBlock {
  let taken = 0;
  const cells = fields.map(({ sources, constant }) => {
    const parts = columns.slice(taken, (taken += sources.length));
    if (parts.length === 1) return parts[0];
    const joined = (row: number): string => parts.map((part) => textAt(part, row)).join(" ");
    return spansOf(Array.from(lines, (_, row) => constant ?? joined(row).trim()));
  });
  return { lines, cells };
}

function fromRows(rows: RawRow[], fields: Field[], logDays: LogDays | undefined): FieldBlock {
  const texts = fields.map((): string[] => []);
  for (const row of rows) {
    fields.forEach((field, index) => {
      const text = textOf(field, row);
      texts[index].push(
        logDays && field.type === "time" ? logDays.dated(textOf(fields[0], row), text, row.line) : text,
      );
    });
  }
  return {
    lines: Float64Array.from(rows, ({ line }) => line),
    cells: texts.map(spansOf),
    malformed: rows.map(({ malformed }) => malformed),
  };
}
