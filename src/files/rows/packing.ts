// How a row travels from its file, through the sort, to its object:
//   numbers  each field that is a number or a code, the vehicle first; then the line
//   texts    each field that is text; then "" if all are plainly spelled, or else the JSON of an `OddRow`
// An empty cell is NaN or "".
import type { DecimalMark } from "../columns.js";
import { type Spans, spansOf, textAt } from "../formats/spans.js";
import { Dictionary } from "../sort/dictionary.js";
import type { Chunk } from "../sort/sort-run.js";
import { plainDate, plainNumber, plainTime } from "../values/plain.js";
import { BOOLEAN_WORDS, meansNull } from "../values/words.js";
import type { FieldBlock } from "./field-blocks.js";
import type { Field } from "./fields.js";
import { readKeyword } from "./read-value.js";

/** What is wrong with the row as a whole, then each field's cell if it is left for read-value.ts. */
export type OddRow = [malformed: string | null, ...cells: (string | null)[]];

/** Told of each cell that has no plain value. */
type SetAside = (row: number) => void;

const PLUS = "+".charCodeAt(0);
const PLAIN_DECIMAL = { point: /^-?(0|[1-9]\d{0,30})(\.\d{1,30})?$/, whole: /^-?(0|[1-9]\d{0,30})$/ };

export class Packing {
  /** By field, for those that have few different values and travel as codes. */
  readonly dictionaries: (Dictionary | undefined)[];
  /** The indexes of the fields that travel each way. */
  readonly numberFields: number[] = [];
  readonly textFields: number[] = [];

  constructor(
    private readonly fields: Field[],
    private readonly marks: (DecimalMark | undefined)[],
  ) {
    this.dictionaries = fields.map(({ type }, index) =>
      index === 0 || type === "keyword" ? new Dictionary() : undefined,
    );
    fields.forEach(({ type }, index) => {
      const isText = index > 0 && (type === "text" || type === "decimal");
      (isText ? this.textFields : this.numberFields).push(index);
    });
  }

  /** `odd` is by row, and has holes. */
  pack({ lines, cells, malformed }: FieldBlock): { chunk: Chunk; odd: OddRow[] } {
    const odd: OddRow[] = [];
    const oddRow = (row: number): OddRow => (odd[row] ??= [malformed?.[row] ?? null, ...cells.map(() => null)]);
    malformed?.forEach((fault, row) => fault && oddRow(row));
    const setAsideFor = (index: number): SetAside => {
      const [{ required, type }, spans] = [this.fields[index], cells[index]];
      return (row) => {
        const text = spans.starts[row] === spans.ends[row] ? "" : textAt(spans, row);
        if (required || (type === "text" ? text !== "" : !meansNull(text))) oddRow(row)[1 + index] = text;
        spans.ends[row] = spans.starts[row];
      };
    };
    const numbers = this.numberFields.map((index) => this.numbersOf(index, cells[index], setAsideFor(index)));
    for (const index of this.textFields) this.checkTexts(index, cells[index], setAsideFor(index));
    const texts = [...this.textFields.map((index) => cells[index]), jsonOf(odd, lines.length)];
    return { chunk: { numbers: [...numbers, lines], texts }, odd };
  }

  private numbersOf(index: number, spans: Spans, setAside: SetAside): Float64Array {
    const field = this.fields[index];
    const dictionary = this.dictionaries[index];
    if (!dictionary)
      return scaled(spans.values ?? plainValues(field, spans, this.marks[index]), field.factor, setAside);
    if (field.type === "text") this.checkTexts(index, spans, setAside);
    const codes = dictionary.encode(spans);
    if (field.type === "keyword" && field.required) {
      const empty = new Set([...new Set(codes)].filter((code) => readKeyword(dictionary.texts[code]) === null));
      codes.forEach((code, row) => empty.has(code) && setAside(row));
    }
    return codes;
  }

  private checkTexts(index: number, spans: Spans, setAside: SetAside): void {
    const { bytes, starts, ends } = spans;
    const decimal =
      this.fields[index].type === "decimal" && PLAIN_DECIMAL[this.marks[index] === "point" ? "point" : "whole"];
    for (let row = 0; row < starts.length; row++) {
      if (!(decimal ? decimal.test(textAt(spans, row)) : isPlainText(bytes, starts[row], ends[row]))) setAside(row);
    }
  }
}

function jsonOf(odd: OddRow[], rowCount: number): Spans {
  const texts = new Array<string>(rowCount).fill("");
  odd.forEach((cells, row) => (texts[row] = JSON.stringify(cells)));
  return spansOf(texts);
}

function plainValues({ type }: Field, spans: Spans, mark: DecimalMark | undefined): Float64Array {
  const { bytes, starts, ends } = spans;
  const values = new Float64Array(starts.length);
  for (let row = 0; row < values.length; row++) {
    if (type === "number") values[row] = plainNumber(bytes, starts[row], ends[row], mark);
    else if (type === "time") values[row] = plainTime(bytes, starts[row], ends[row]);
    else if (type === "date") values[row] = plainDate(bytes, starts[row], ends[row]);
    else values[row] = Number(BOOLEAN_WORDS.get(textAt(spans, row).toLowerCase()));
  }
  return values;
}

function scaled(values: Float64Array, factor: number, setAside: SetAside): Float64Array {
  for (let row = 0; row < values.length; row++) {
    if (Number.isFinite((values[row] *= factor))) continue;
    values[row] = NaN;
    setAside(row);
  }
  return values;
}

/** Not empty, with no NUL, and no id that a spreadsheet has rounded to the like of 1.2E+17. */
function isPlainText(bytes: Buffer, start: number, end: number): boolean {
  for (let at = start; at < end; at++) if (bytes[at] === 0 || (bytes[at] === PLUS && at === end - 3)) return false;
  return end > start;
}
