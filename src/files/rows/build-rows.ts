import type { Fault } from "../columns.js";
import type { BatchPlan } from "../sort/plan-batches.js";
import { readBatch, type PackedBatch, type SortedFile } from "../sort/sorted-rows.js";
import { WALL_CLOCK_MARK } from "../values/plain.js";
import { bareText, type Field } from "./fields.js";
import type { OddRow, Packing } from "./packing.js";
import { badValue, missingValue, readKeyword, readValue } from "./read-value.js";
import type { Spelling } from "./spelling.js";

export type AnyRow = { line: number; fault?: Fault } & Record<string, unknown>;

type Build = (
  batch: PackedBatch,
  words: ((string | null)[] | undefined)[],
  readOdd: (row: AnyRow, json: string) => void,
) => AnyRow[];

/** All that it takes to read a file's sorted rows. It is plain data, so that other threads can. */
export interface Layout extends Pick<Packing, "numberFields" | "textFields"> {
  fields: Field[];
  file: SortedFile;
  /** All of a row's fields, those that the file lacks too. */
  names: string[];
  /** By field, the text of each code, for those that travel as codes. */
  words: (string[] | undefined)[];
  spelling: Spelling;
}

export function rowReader(layout: Layout): (plan: BatchPlan) => AnyRow[] {
  const { file, fields, spelling } = layout;
  const words = layout.words.map((texts, index) =>
    fields[index].type === "keyword" ? texts?.map(readKeyword) : texts,
  );
  const readOdd = (row: AnyRow, json: string): void => readOddRow(row, JSON.parse(json) as OddRow, fields, spelling);
  const build = compile(layout);
  return (plan) => build(readBatch(file, plan), words, readOdd);
}

/** By their text, so that a thread optimises each once. */
const compiled = new Map<string, Build>();

/** V8 builds an object literal many times faster than it sets fields by name, so the loop is written for these fields. */
function compile(layout: Layout): Build {
  const { names, fields, numberFields, textFields } = layout;
  const properties = names.map((name) => {
    const index = fields.findIndex((field) => field.name === name);
    return `${JSON.stringify(name)}: ${index < 0 ? "undefined" : valueCode(layout, index)}`;
  });
  const body = `
    const rows = new Array(places.length);
    for (let index = 0, n = 0, t = 0; index < places.length; index++) {
      ${numberFields.map((field) => `const v${field} = numbers[n++];`).join(" ")}
      ${textFields.map((field) => `const v${field} = texts[t++];`).join(" ")}
      const row = { line: numbers[n++] | 0, fault: undefined, ${properties.join(", ")} };
      const odd = texts[t++];
      if (odd !== "") readOdd(row, odd);
      rows[places[index]] = row;
    }
    return rows;`;
  // eslint-disable-next-line @typescript-eslint/no-implied-eval -- made of our own field names, and nothing of the file
  const build = compiled.get(body) ?? (new Function("{ numbers, texts, places }", "words", "readOdd", body) as Build);
  compiled.set(body, build);
  return build;
}

function valueCode({ fields, words, textFields }: Layout, index: number): string {
  const value = `v${index}`;
  if (words[index]) return `words[${index}][${value}]`;
  if (textFields.includes(index)) return `${value} === "" ? null : ${value}`;
  const filled = {
    time: `{ ms: Math.floor(${value}), isWallClock: ${value} - Math.floor(${value}) === ${WALL_CLOCK_MARK} }`,
    boolean: `${value} === 1`,
  }[fields[index].type as string];
  return `Number.isNaN(${value}) ? null : ${filled ?? value}`;
}

function readOddRow(row: AnyRow, [malformed, ...cells]: OddRow, fields: Field[], spelling: Spelling): void {
  if (malformed) row.fault = { reason: "MALFORMED_ROW", message: malformed };
  fields.forEach((field, index) => {
    const cell = cells[index];
    if (cell === null) return;
    const text = bareText(field, cell);
    const value = readValue(field, text, spelling.marks[index], spelling.dateOrder);
    if (value === undefined) row.fault ??= badValue(field, text, spelling.marks[index], spelling.dateOrder);
    else if (value === null && field.required) row.fault ??= missingValue(field);
    else row[field.name] = value;
  });
}
