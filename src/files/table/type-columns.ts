import { UserError } from "../../common/errors.js";
import { concatenate } from "../../learn/dataset.js";
import type { DecimalMark } from "../columns.js";
import { type Spans, textAt } from "../formats/spans.js";
import { readNumber } from "../values/numbers.js";
import { plainNumber } from "../values/plain.js";
import { meansNull } from "../values/words.js";
import { cite, quote } from "../wording.js";
import { cellAt, isStored } from "./column-blocks.js";

/** NaN and null are empty. */
export type TableColumn = { name: string; numbers: Float64Array } | { name: string; texts: (string | null)[] };

/** Gathers a column's cells: as numbers if it has a decimal mark, and as text if not. */
export class ColumnBuilder {
  private numbers: Float64Array[] = [];
  private texts: (string | null)[] = [];

  constructor(
    private readonly path: string,
    private readonly name: string,
    private readonly mark: DecimalMark | undefined,
  ) {}

  add(spans: Spans, lines: Float64Array): void {
    if (this.mark) this.numbers.push(this.numbersOf(spans, lines, this.mark));
    else for (let row = 0; row < lines.length; row++) this.texts.push(cellAt(spans, row) || null);
  }

  /** Gives up what was added, so that a wide table is never held twice. */
  take(): TableColumn {
    const { name, numbers, texts } = this;
    [this.numbers, this.texts] = [[], []];
    return this.mark ? { name, numbers: concatenate(Float64Array, numbers) } : { name, texts };
  }

  private numbersOf(spans: Spans, lines: Float64Array, mark: DecimalMark): Float64Array {
    const { bytes, starts, ends, values } = spans;
    const numbers = new Float64Array(lines.length);
    for (let row = 0; row < lines.length; row++) {
      const value = isStored(spans, row) ? values![row] : plainNumber(bytes, starts[row], ends[row], mark);
      const isRead = !Number.isNaN(value) || starts[row] === ends[row];
      numbers[row] = isRead ? value : this.read(textAt(spans, row), lines[row], mark);
    }
    return numbers;
  }

  private read(text: string, line: number, mark: DecimalMark): number {
    const value = meansNull(text) ? NaN : readNumber(text, mark);
    if (value !== undefined) return value;
    throw new UserError(
      `In ${this.path}, the column ${quote(this.name)} is numbers but ${cite({ line, text })} is not one with a decimal ${mark}; mend or empty that cell, or pass --ignore for the column.`,
    );
  }
}
