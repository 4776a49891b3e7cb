// How a row travels from DuckDB, through the sort, to its object:
//   numbers  each field that is a number or a code, the vehicle first; then the line
//   texts    each field that is text; then "" if all are plainly spelled, or else the JSON of an `OddRow`
// An empty cell is NaN or "".
import type { DuckDBDataChunk } from "@duckdb/node-api";
import type { DecimalMark } from "../columns.js";
import { SQL_NAN } from "../duckdb/sql.js";
import { doublesOf, textBytesOf } from "../duckdb/vectors.js";
import { Dictionary } from "../sort/dictionary.js";
import type { Chunk } from "../sort/sort-run.js";
import type { CellQuery } from "./cell-query.js";
import type { Field } from "./fields.js";
import { isPlain, plainValue, yieldsText } from "./plain-sql.js";

/** What is wrong with the row as a whole, then each field's cell if it is left for TypeScript to read. */
export type OddRow = [malformed: string | null, ...cells: (string | null)[]];

export class Packing {
  /** By field, for those that have few different values and travel as codes. */
  readonly dictionaries: (Dictionary | undefined)[];
  /** The indexes of the fields that travel each way. */
  readonly numberFields: number[] = [];
  readonly textFields: number[] = [];

  constructor(readonly fields: Field[]) {
    this.dictionaries = fields.map(({ type }, index) =>
      index === 0 || type === "keyword" ? new Dictionary() : undefined,
    );
    fields.forEach((field, index) => {
      (yieldsText(field) && !this.dictionaries[index] ? this.textFields : this.numberFields).push(index);
    });
  }

  /** Selects each field, then the odd row, then the line if the query has one. */
  sql({ from, cells, line, malformed }: CellQuery, marks: (DecimalMark | undefined)[]): string {
    const { fields } = this;
    const values = fields.map(
      (field, index) => `${plainValue(field, cells[index], marks[index])} AS value_of_${index}`,
    );
    const plain = fields.map((field, index) => isPlain(field, cells[index], `value_of_${index}`));
    const unread = cells.map(({ text }, index) => `CASE WHEN ${plain[index]} THEN NULL ELSE coalesce(${text}, '') END`);
    // One sum settles a row in which every field is filled, which is cheaper than asking of each.
    const terms = fields.map((field, index) => (yieldsText(field) ? `strlen(value_of_${index})` : `value_of_${index}`));
    const odd = `CASE WHEN ${malformed} IS NULL AND isfinite(0::DOUBLE + ${terms.join(" + ")}) THEN ''
      WHEN ${malformed} IS NULL AND ${plain.join(" AND ")} THEN ''
      ELSE to_json([${malformed}, ${unread.join(", ")}])::VARCHAR END`;
    const select = [
      ...fields.map((field, index) => `coalesce(value_of_${index}, ${yieldsText(field) ? "''" : SQL_NAN})`),
      odd,
      ...(typeof line === "string" ? [line] : []),
    ];
    return `SELECT ${select.join(", ")} FROM (SELECT *, ${values.join(", ")} FROM ${from})`;
  }

  /** Copies out a chunk of the answer to `sql`, which comes after `rowsBefore` rows. */
  pack(chunk: DuckDBDataChunk, { line }: CellQuery, rowsBefore: number): Chunk {
    const { length } = this.fields;
    const numbers = this.numberFields.map(
      (index) => this.dictionaries[index]?.encode(textBytesOf(chunk, index)) ?? doublesOf(chunk, index).slice(),
    );
    const lines =
      typeof line === "string" ? doublesOf(chunk, length + 1).slice() : countFrom(line + rowsBefore, chunk.rowCount);
    return {
      numbers: [...numbers, lines],
      texts: [...this.textFields, length].map((index) => textBytesOf(chunk, index)),
    };
  }
}

function countFrom(first: number, length: number): Float64Array {
  const numbers = new Float64Array(length);
  for (let index = 0; index < length; index++) numbers[index] = first + index;
  return numbers;
}
