import type { DuckDBDataChunk } from "@duckdb/node-api";
import { UserError } from "../../common/errors.js";
import { Engine } from "../duckdb/engine.js";
import { SQL_NAN, sqlName, sqlPath } from "../duckdb/sql.js";
import { doublesOf, textSpansOf } from "../duckdb/vectors.js";
import { WALL_CLOCK_MARK } from "../values/plain.js";
import { damaged } from "./bytes.js";
import type { Block, Cell, RawRow, Sheet, Wanted } from "./sheet.js";
import { tidySpans } from "./spans.js";

const NUMERIC_TYPE = /^(DOUBLE|FLOAT|DECIMAL\(.*\)|U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER)$/;
const FITS_A_DOUBLE = /^(DOUBLE|U?(TINY|SMALL)INT|U?INTEGER)$/;

/** SQL for a cell as text, NULL when empty, and as a DOUBLE where the format stores a number or a time. */
interface SqlCell {
  text: string;
  number?: string;
  time?: string;
}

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

  async function* chunks(select: string[]): AsyncGenerator<{ chunk: DuckDBDataChunk; firstLine: number }> {
    const engine = await Engine.acquire();
    let firstLine = 1;
    try {
      for await (const chunk of engine.chunks(`SELECT ${select.join(", ")} FROM ${from}`)) {
        yield { chunk, firstLine };
        firstLine += chunk.rowCount;
      }
      if (firstLine - 1 !== rowCount) throw damaged(path, "Parquet");
    } catch (error) {
      throw explained(path, error);
    } finally {
      engine.release();
    }
  }

  return {
    path,
    headers: columns.map(([name]) => name),
    presumesPoint: true,
    isNumeric: (column) => NUMERIC_TYPE.test(columns[column][1]),
    async *rows() {
      const select = cells.map(({ text, number }) => (number ? `coalesce(${number}, ${SQL_NAN})` : text));
      for await (const { chunk, firstLine } of chunks(select)) yield toRows(chunk, cells, firstLine);
    },
    async *scan(_, wanted) {
      const parts = wanted.map((one) => selectionOf(cells[one.column], one));
      for await (const { chunk, firstLine } of chunks([...parts.flat(), "NULL"])) {
        const nextLine = firstLine + chunk.rowCount;
        yield { ...toBlock(chunk, parts, firstLine), nextLine, isLast: nextLine > rowCount };
      }
    },
  };
}

function sqlCell(name: string, type: string): SqlCell {
  const text = type === "BLOB" ? `decode(${name})` : `${name}::VARCHAR`;
  if (type.startsWith("TIMESTAMP")) {
    const mark = /ZONE|TZ/.test(type) ? 0 : WALL_CLOCK_MARK;
    return { text, time: `CASE WHEN epoch_us(${name}) >= 0 THEN (epoch_us(${name}) // 1000)::DOUBLE + ${mark} END` };
  }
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

/** A column's text, and then its value if it is stored as the type that is wanted. */
function selectionOf({ text, number, time }: SqlCell, { type }: Wanted): string[] {
  const value = type === "number" ? number : type === "time" ? time : undefined;
  if (!value) return [`coalesce(${text}, '')`];
  return [`CASE WHEN isfinite(${value}) THEN '' ELSE coalesce(${text}, '') END`, `coalesce(${value}, ${SQL_NAN})`];
}

function toBlock(chunk: DuckDBDataChunk, parts: string[][], firstLine: number): Pick<Block, "lines" | "columns"> {
  let next = 0;
  const columns = parts.map(({ length }) => {
    const spans = textSpansOf(chunk, next++);
    tidySpans(spans, (text) => text.trim());
    return length > 1 ? { ...spans, values: doublesOf(chunk, next++).slice() } : spans;
  });
  return { lines: new Float64Array(chunk.rowCount).map((_, row) => firstLine + row), columns };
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
