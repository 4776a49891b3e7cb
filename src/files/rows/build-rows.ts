import type { Fault } from "../columns.js";
import type { PackedBatch } from "../sort/sorted-rows.js";
import { bareText, type Field } from "./fields.js";
import type { OddRow, Packing } from "./packing.js";
import { WALL_CLOCK_MARK } from "./plain-sql.js";
import { badValue, missingValue, readKeyword, readValue } from "./read-value.js";
import type { Spelling } from "./spelling.js";

export type AnyRow = { line: number; fault?: Fault } & Record<string, unknown>;

type Build = (
  batch: PackedBatch,
  words: ((string | null)[] | undefined)[],
  readOdd: (row: AnyRow, json: string) => void,
) => AnyRow[];

/** Makes the function that turns a batch into rows. `names` are all the row's fields, those the file lacks too. */
export function rowBuilder(names: string[], packing: Packing, spelling: Spelling): (batch: PackedBatch) => AnyRow[] {
  const { fields, dictionaries } = packing;
  const words = dictionaries.map((dictionary, index) =>
    fields[index].type === "keyword" ? dictionary?.texts.map((text) => readKeyword(text.trim())) : dictionary?.texts,
  );
  const readOdd = (row: AnyRow, json: string): void => readOddRow(row, JSON.parse(json) as OddRow, fields, spelling);
  const build = compile(names, packing);
  return (batch) => build(batch, words, readOdd);
}

/** V8 builds an object literal many times faster than it sets fields by name, so the loop is written for these fields. */
function compile(names: string[], packing: Packing): Build {
  const { fields, numberFields, textFields } = packing;
  const properties = names.map((name) => {
    const index = fields.findIndex((field) => field.name === name);
    return `${JSON.stringify(name)}: ${index < 0 ? "undefined" : valueCode(packing, index)}`;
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
  return new Function("{ numbers, texts, places }", "words", "readOdd", body) as Build;
}

function valueCode({ fields, dictionaries, textFields }: Packing, index: number): string {
  const value = `v${index}`;
  if (dictionaries[index]) return `words[${index}][${value}]`;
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
