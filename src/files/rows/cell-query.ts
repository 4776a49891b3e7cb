import { writeFile } from "node:fs/promises";
import type { Day } from "../../common/calendar.js";
import { headerKey } from "../columns.js";
import { sqlReadScratch, sqlText } from "../duckdb/sql.js";
import type { Scan, Sheet, SqlCell } from "../formats/sheet.js";
import { csvCell } from "../output/csv-bytes.js";
import { asScratchError } from "../scratch-folder.js";
import { type Field, textOf } from "./fields.js";
import { LogDays } from "./log-days.js";
import { isTidy } from "./plain-sql.js";

/** SQL that gives each field's cell, for every row in the file's order. */
export interface CellQuery {
  from: string;
  cells: SqlCell[];
  /** How many rows it must give to be trusted. */
  rowCount: number;
  /** SQL for each row's line or, where there is a row to a line, the first one's number. */
  line: string | number;
  /** SQL for what is wrong with a row as a whole. */
  malformed: string;
}

/** Straight from the file. A row that needs more care is left out or fails the read, and then the count is wrong. */
export function queryScan({ headers }: Sheet, fields: Field[], scan: Scan): CellQuery {
  const cells = fields.map(({ sources, constant }): SqlCell => {
    if (sources.length === 1) return scan.cell(sources[0]);
    const parts = sources.map((source) => scan.cell(source).text);
    return { text: constant ? sqlText(constant) : `nullif(concat_ws(' ', ${parts.join(", ")}), '')` };
  });
  const sources = fields.flatMap((field) => field.sources);
  const isFilled = sources.map((source) => `${scan.cell(source).text} IS NOT NULL`).join(" OR ");
  const checks = [
    ...sources.slice(0, 1).map((source) => {
      const anySpelling = ["(?i)", ...headerKey(headers[source]), ""].join("[^\\pL\\pN]*");
      const isHeader = `regexp_full_match(${scan.cell(source).text}, ${sqlText(anySpelling)})`;
      return `CASE WHEN ${isHeader} THEN false ELSE ${isFilled} END`;
    }),
    ...fields.flatMap(({ type, constant }, index) => (type === "text" && !constant ? isTidy(cells[index].text) : [])),
  ];
  const from = `${scan.from} WHERE ${checks.join(" AND ") || "true"}`;
  return { from, cells, rowCount: scan.rowCount, line: scan.firstLine, malformed: "NULL" };
}

/** From any file, by way of a regular copy of the wanted cells at `copyPath`. */
export async function queryCopy(
  sheet: Sheet,
  fields: Field[],
  date: Day | undefined,
  copyPath: string,
): Promise<CellQuery> {
  const logDays = date === undefined ? undefined : new LogDays(sheet.path, date);
  let rowCount = 0;
  async function* regularCsv(): AsyncGenerator<string> {
    for await (const rows of sheet.rows()) {
      let csv = "";
      for (const row of rows) {
        csv += `${row.line},${csvCell(row.malformed ?? "")}`;
        for (const field of fields) {
          let text = textOf(field, row);
          if (logDays && field.type === "time") text = logDays.dated(textOf(fields[0], row), text, row.line);
          csv += `,${csvCell(text)}`;
        }
        csv += "\n";
      }
      rowCount += rows.length;
      yield csv;
    }
  }
  await writeFile(copyPath, regularCsv()).catch((error: unknown) => {
    throw asScratchError(error);
  });
  const types = ["DOUBLE", "VARCHAR", ...fields.map(() => "VARCHAR")];
  return {
    from: sqlReadScratch(copyPath, types),
    cells: fields.map((_, index) => ({ text: `c${index + 2}` })),
    rowCount,
    line: "c0",
    malformed: "c1",
  };
}
