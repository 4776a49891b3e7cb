import { type Fault, headerKey } from "../columns.js";
import type { Block, OddRow } from "./blocks.js";
import type { Field } from "./fields.js";
import { travelsAsText, WALL_CLOCK_MARK } from "./plain-sql.js";
import { badValue, missingValue, readValue } from "./read-value.js";
import type { Spelling } from "./spelling.js";

export type AnyRow = { line: number; fault?: Fault } & Record<string, unknown>;

type PlainRows = (lines: Block["lines"], values: Block["values"], keyword: (text: string) => string | null) => AnyRow[];

/** Makes the function that turns a block into rows. `names` are all the row's fields, those the file lacks too. */
export function rowBuilder(names: string[], fields: Field[], spelling: Spelling): (block: Block) => AnyRow[] {
  const plainRows = compilePlainRows(names, fields);
  return ({ lines, values, odd }) => {
    const keywords = new Map<string, string | null>();
    const rows = plainRows(lines, values, (text) => {
      let keyword = keywords.get(text);
      if (keyword === undefined) keywords.set(text, (keyword = headerKey(text) || null));
      return keyword;
    });
    for (const oddRow of odd) readOddRow(rows[oddRow[0]], oddRow, fields, spelling);
    return rows;
  };
}

/** V8 builds an object literal many times faster than it sets fields by name, so the loop is written for these fields. */
function compilePlainRows(names: string[], fields: Field[]): PlainRows {
  const properties = names.map((name) => {
    const index = fields.findIndex((field) => field.name === name);
    return `${JSON.stringify(name)}: ${index < 0 ? "undefined" : valueCode(fields[index], `v${index}`)}`;
  });
  const body = `
    const [${fields.map((_, index) => `column${index}`).join(", ")}] = values;
    const rows = new Array(lines.length);
    for (let row = 0; row < lines.length; row++) {
      const ${fields.map((_, index) => `v${index} = column${index}[row]`).join(", ")};
      rows[row] = { line: lines[row] | 0, fault: undefined, ${properties.join(", ")} };
    }
    return rows;`;
  // eslint-disable-next-line @typescript-eslint/no-implied-eval -- made of our own field names, and nothing of the file
  return new Function("lines", "values", "keyword", body) as PlainRows;
}

function valueCode(field: Field, value: string): string {
  if (field.type === "keyword") return `${value} && keyword(${value})`;
  if (travelsAsText(field)) return value;
  const filled = {
    time: `{ ms: Math.floor(${value}), isWallClock: ${value} - Math.floor(${value}) === ${WALL_CLOCK_MARK} }`,
    boolean: `${value} === 1`,
  }[field.type as string];
  return `Number.isNaN(${value}) ? null : ${filled ?? value}`;
}

function readOddRow(row: AnyRow, [, , [malformed, ...texts]]: OddRow, fields: Field[], spelling: Spelling): void {
  if (malformed) row.fault = { reason: "MALFORMED_ROW", message: malformed };
  fields.forEach((field, index) => {
    const text = texts[index]?.trim() ?? "";
    const value = readValue(field, text, spelling.marks[index], spelling.dateOrder);
    if (value === undefined) row.fault ??= badValue(field, text, spelling.marks[index], spelling.dateOrder);
    else if (value === null && field.required) row.fault ??= missingValue(field);
    else row[field.name] = value;
  });
}
