import { UserError } from "../../common/errors.js";
import type { DecimalMark } from "../columns.js";
import { type Cell, cellText, numberText, type Sheet } from "../formats/sheet.js";
import { settleMark } from "../values/decimal-marks.js";
import { readNumber } from "../values/numbers.js";
import { meansNull } from "../values/words.js";
import { cite, quote } from "../wording.js";
import type { GatheredColumn } from "./gather-cells.js";

/** NaN and null are empty. */
export type TableColumn = { name: string; numbers: Float64Array } | { name: string; texts: (string | null)[] };

/** With this share of numbers among its filled cells, the rest of a column are strays and not categories. */
const NEARLY_ALL = 0.9;

/** Makes each column numbers or text. */
export function typeColumns(
  sheet: Sheet,
  all: GatheredColumn[],
  lines: Int32Array,
  stated?: DecimalMark,
): TableColumn[] {
  const numeric = new Set(all.filter(isNumeric));
  for (const { cells, evidence } of numeric) cells.forEach((cell, row) => evidence.see(numberText(cell), lines[row]));
  const allEvidence = [...numeric].map(({ evidence }) => evidence);

  return all.map((column) => {
    const { name, source } = column.chosen;
    if (!numeric.has(column)) return { name, texts: column.cells.map((cell) => cellText(cell) || null) };
    const mark = sheet.isNumeric?.(source) ? "point" : (stated ?? settleMark(sheet, column.evidence, allEvidence));
    if (!column.keepsCells) return { name, numbers: column.takeNumbers() };
    const numbers = Float64Array.from(column.cells, (cell, row) => {
      const text = numberText(cell);
      const value = meansNull(text) ? NaN : readNumber(text, mark);
      if (value !== undefined) return value;
      throw new UserError(
        `In ${sheet.path}, the column ${quote(name)} is numbers but ${cite({ line: lines[row], text })} is not one with a decimal ${mark}; mend or empty that cell, or pass --ignore for the column.`,
      );
    });
    return { name, numbers };
  });
}

function isNumeric({ chosen, cells }: GatheredColumn): boolean {
  if (chosen.type) return chosen.type === "numbers";
  const counts = new Map<Cell, number>();
  for (const cell of cells) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  let [numbers, others] = [0, 0];
  for (const [cell, count] of counts) {
    const text = numberText(cell);
    if (meansNull(text)) continue;
    if ((readNumber(text, "point") ?? readNumber(text, "comma")) === undefined) others += count;
    else numbers += count;
  }
  // In a short table, one stray is already a large share.
  return numbers >= NEARLY_ALL * (numbers + others) || (others === 1 && numbers > 2);
}
