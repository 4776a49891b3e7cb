import { UserError } from "../../common/errors.js";
import { type Block, firstRows, type RawRow, scanThenRows, type Sheet } from "../formats/sheet.js";
import { type Spans, spansOf, textAt } from "../formats/spans.js";

export type ColumnBlock = Pick<Block, "lines" | "columns">;

/** Some of a table's columns, a few rows at a time. Any malformed row is refused. */
export async function* columnBlocks(sheet: Sheet, sources: number[]): AsyncGenerator<ColumnBlock> {
  const first = (await firstRows(sheet, 1)).at(0);
  if (!first) return;
  const wanted = sources.map((column) => ({ column, type: "number" as const }));
  for await (const part of scanThenRows(sheet, first.line, wanted))
    yield "columns" in part ? part : fromRows(sheet, part, sources);
}

/** Whether the format stored the cell as a number. */
export function isStored({ values }: Spans, row: number): boolean {
  return values !== undefined && Number.isFinite(values[row]);
}

export function cellAt(spans: Spans, row: number): string {
  return isStored(spans, row) ? String(spans.values![row]) : textAt(spans, row);
}

function fromRows({ path }: Sheet, rows: RawRow[], sources: number[]): ColumnBlock {
  const broken = rows.find(({ malformed }) => malformed);
  if (broken) throw new UserError(`On line ${broken.line} of ${path}, ${broken.malformed}; mend or remove it.`);
  const columns = sources.map((source) => {
    const cells = rows.map(({ cells }) => cells[source] ?? "");
    const values = new Float64Array(cells.map((cell) => (typeof cell === "number" ? cell : NaN)));
    return { ...spansOf(cells.map((cell, row) => (Number.isFinite(values[row]) ? "" : String(cell)))), values };
  });
  return { lines: Float64Array.from(rows, ({ line }) => line), columns };
}
