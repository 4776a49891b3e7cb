import type { DuckDBDataChunk } from "@duckdb/node-api";
import { UserError } from "../../common/errors.js";
import { Engine } from "../duckdb/engine.js";
import { SQL_NAN, sqlName, sqlPath } from "../duckdb/sql.js";
import { doublesOf } from "../duckdb/vectors.js";
import { damaged } from "./bytes.js";
import type { Cell, RawRow, Sheet, SqlCell } from "./sheet.js";

const NUMERIC_TYPE = /^(DOUBLE|FLOAT|DECIMAL\(.*\)|U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER)$/;
const FITS_A_DOUBLE = /^(DOUBLE|U?(TINY|SMALL)INT|U?INTEGER)$/;

export async function openParquet(path: string): Promise<Sheet> {
  const from = `read_parquet(${sqlPath(path)}, hive_partitioning = false)`;
  const [columns, [[rowCount]]] = await Engine.use(
    async (engine) =>
      [
        await engine.query<[name: string, type: string]>(`DESCRIBE FROM ${from}`),
        await engine.query<[number]>(`SELECT count(*)::DOUBLE FROM ${from}`),
      ] as const,
  ).catch((error: unknown) => {
    throw explained(path, error);
  });
  const cells = columns.map(([name, type]) => sqlCell(sqlName(name), type));

  return {
    path,
    headers: columns.map(([name]) => name),
    presumesPoint: true,
    isNumeric: (column) => NUMERIC_TYPE.test(columns[column][1]),
    scan: () => Promise.resolve({ from, firstLine: 1, rowCount, cell: (column) => cells[column] }),
    async *rows() {
      const select = cells.map(({ text, number }) => (number ? `coalesce(${number}, ${SQL_NAN})` : text));
      const engine = await Engine.acquire();
      let firstLine = 1;
      try {
        for await (const chunk of engine.chunks(`SELECT ${select.join(", ")} FROM ${from}`)) {
          yield toRows(chunk, cells, firstLine);
          firstLine += chunk.rowCount;
        }
        if (firstLine - 1 !== rowCount) throw damaged(path, "Parquet");
      } catch (error) {
        throw explained(path, error);
      } finally {
        engine.release();
      }
    },
  };
}

function sqlCell(name: string, type: string): SqlCell {
  const text = type === "BLOB" ? `decode(${name})` : `${name}::VARCHAR`;
  if (type.startsWith("TIMESTAMP")) return { text, timestamp: { value: name, isWallClock: !/ZONE|TZ/.test(type) } };
  if (type !== "DOUBLE" && type !== "FLOAT") {
    return { text: `nullif(${text}, '')`, number: FITS_A_DOUBLE.test(type) ? `${name}::DOUBLE` : undefined };
  }
  return {
    // Data frames turn whole-number ids into floats as soon as one is missing, and mark that one with NaN.
    text: `nullif(regexp_replace(${text}, '\\.0$', ''), 'nan')`,
    // By way of its text, a single-precision 0.1 stays 0.1.
    number: type === "DOUBLE" ? name : `${text}::DOUBLE`,
  };
}

function toRows(chunk: DuckDBDataChunk, sqlCells: SqlCell[], firstLine: number): RawRow[] {
  const columns = sqlCells.map(({ number }, column) =>
    number ? doublesOf(chunk, column) : (chunk.getColumnValues(column) as (string | null)[]),
  );
  return Array.from({ length: chunk.rowCount }, (_, row) => ({
    line: firstLine + row,
    cells: columns.map((values) => toCell(values[row])),
  }));
}

function toCell(value: string | number | null): Cell {
  if (typeof value === "number") return Number.isNaN(value) ? "" : value;
  return value?.trim() ?? "";
}

function explained(path: string, error: unknown): UserError {
  if (error instanceof UserError) return error;
  if (!String(error).includes("Out of Memory")) return damaged(path, "Parquet");
  return new UserError(`${path} has row groups too large to read; write it with smaller ones, or as CSV.`);
}
