// A staged table has a row for each of the file's, sorted by group and line:
//   line     its line in the file
//   vehicle  the text that it is grouped by
//   v0, v1…  each field's value, where it is spelled plainly
//   odd      NULL if all are; otherwise the JSON of an `Odd`, for TypeScript to read
import { createWriteStream } from "node:fs";
import { rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import type { Day } from "../../common/calendar.js";
import { UserError } from "../../common/errors.js";
import type { DecimalMark } from "../columns.js";
import type { Engine } from "../engine.js";
import type { Scan, Sheet, SqlCell } from "../formats/sheet.js";
import { csvCell } from "../output/csv-bytes.js";
import { noScratchSpace } from "../scratch-folder.js";
import { sqlReadCsv, sqlText } from "../sql.js";
import { systemCause } from "../wording.js";
import { type Field, textOf } from "./fields.js";
import { LogDays } from "./log-days.js";
import { isPlain, isTidy, plainValue, travelsAsText } from "./plain-sql.js";

/** What is wrong with a row as a whole, then each field's text. */
export type Odd = [malformed: string | null, ...texts: (string | null)[]];

export interface Plan {
  sheet: Sheet;
  fields: Field[];
  /** The index of the field to group by. */
  group: number;
  marks: (DecimalMark | undefined)[];
  date?: Day;
}

export interface Staged extends Pick<Plan, "fields" | "group"> {
  table: string;
  count: number;
}

/** Decodes and sorts a file, in DuckDB alone if it is regular enough. */
export async function stage(engine: Engine, plan: Plan): Promise<Staged> {
  const [decoded, table] = [engine.newTableName(), engine.newTableName()];
  try {
    const scan = plan.date === undefined ? await plan.sheet.scan?.() : undefined;
    const isScanned = scan && (await decodeScan(engine, plan, scan, decoded));
    if (!isScanned) await decodeRows(engine, plan, decoded);
    const [[count]] = await engine.query<[bigint]>(`
      CREATE TABLE ${table} AS
      SELECT ${isScanned ? `(rowid + ${scan.firstLine})::INTEGER AS line,` : ""} * FROM ${decoded} ORDER BY vehicle, line`);
    return { table, count: Number(count), fields: plan.fields, group: plan.group };
  } finally {
    await engine.query(`DROP TABLE IF EXISTS ${decoded}`);
  }
}

/** False if the file needs more care: any row that does is left out or fails the read, and then the count is wrong. */
async function decodeScan(engine: Engine, plan: Plan, scan: Scan, table: string): Promise<boolean> {
  const { sheet, fields } = plan;
  const cells = fields.map(({ sources, constant }): SqlCell => {
    if (sources.length === 1) return scan.cell(sources[0]);
    const parts = sources.map((source) => scan.cell(source).text);
    return { text: constant ? sqlText(constant) : `nullif(concat_ws(' ', ${parts.join(", ")}), '')` };
  });
  const fromFile = fields.flatMap((field, index) => (field.constant ? [] : { field, ...cells[index] }));
  const checks = fromFile.flatMap(({ field, text }) => {
    if (!travelsAsText(field)) return [];
    return [isTidy(text), `lower(${text}) IS DISTINCT FROM lower(${sqlText(sheet.headers[field.sources[0]])})`];
  });
  const isFilled = fromFile.map(({ text, number }) => `${number ?? text} IS NOT NULL`).join(" OR ");
  const from = `${scan.from} WHERE ${[`(${isFilled || "false"})`, ...checks].join(" AND ")}`;
  try {
    const [[count]] = await engine.query<[bigint]>(`CREATE TABLE ${table} AS ${decoding(plan, cells, from)}`);
    return Number(count) === scan.rowCount;
  } catch (error) {
    if (error instanceof UserError) throw error;
    return false;
  }
}

/** Hands DuckDB the wanted cells of any file, by way of a regular one. */
async function decodeRows(engine: Engine, plan: Plan, table: string): Promise<void> {
  const path = engine.newScratchPath();
  try {
    await pipeline(regularCsv(plan), createWriteStream(path));
    const types = ["INTEGER", "VARCHAR", ...plan.fields.map(() => "VARCHAR")];
    const from = sqlReadCsv(path, types, "delim = ',', new_line = '\\n'");
    const cells = plan.fields.map((_, index) => ({ text: `c${index + 2}` }));
    await engine.query(`CREATE OR REPLACE TABLE ${table} AS ${decoding(plan, cells, from, "c0", "c1")}`);
  } catch (error) {
    throw systemCause(error) ? noScratchSpace(systemCause(error)) : error;
  } finally {
    await rm(path, { force: true });
  }
}

async function* regularCsv({ sheet, fields, group, date }: Plan): AsyncGenerator<string> {
  const logDays = date === undefined ? undefined : new LogDays(sheet.path, date);
  for await (const rows of sheet.rows()) {
    let csv = "";
    for (const row of rows) {
      csv += `${row.line},${csvCell(row.malformed ?? "")}`;
      for (const field of fields) {
        let text = textOf(field, row);
        if (logDays && field.type === "time") text = logDays.dated(textOf(fields[group], row), text, row.line);
        csv += `,${csvCell(text)}`;
      }
      csv += "\n";
    }
    yield csv;
  }
}

function decoding(
  { fields, group, marks }: Plan,
  cells: SqlCell[],
  from: string,
  line?: string,
  malformed = "NULL",
): string {
  const values = fields.map((field, index) => `${plainValue(field, cells[index], marks[index])} AS value_of_${index}`);
  const plain = fields.map((field, index) => isPlain(field, cells[index], `value_of_${index}`));
  const kept = fields.flatMap((_, index) => (index === group ? [] : `value_of_${index} AS v${index}`));
  return `
    SELECT ${[...(line ? [`${line} AS line`] : []), `coalesce(${cells[group].text}, '') AS vehicle`, ...kept].join(", ")},
      CASE WHEN ${malformed} IS NULL AND ${plain.join(" AND ")} THEN NULL
        ELSE to_json([${malformed}, ${cells.map(({ text }) => text).join(", ")}])::VARCHAR END AS odd
    FROM (SELECT *, ${values.join(", ")} FROM ${from})`;
}
