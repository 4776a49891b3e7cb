import { DOUBLE, type DuckDBDataChunk, DuckDBTableFunction, VARCHAR } from "@duckdb/node-api";
import duckdb from "@duckdb/node-bindings";
import { basename, resolve } from "node:path";
import { sumOf } from "../../common/collections.js";
import { concatenate } from "../../learn/dataset.js";
import { Engine } from "../duckdb/engine.js";
import { sqlName, sqlText } from "../duckdb/sql.js";
import type { Cells, OutputColumn } from "./cells.js";
import { Spool } from "./spool.js";

/** A row group is held in memory, so a wide table gets short ones. */
const CELLS_IN_ROW_GROUP = 12_000_000;
const MAX_ROWS_IN_GROUP = 122_880;
const MIN_DECIMAL_PLACES = 2;

/** DuckDB pulls its rows and cannot wait for them, so they go to a scratch file first. */
export async function writeParquet(
  path: string,
  columns: OutputColumn[],
  batches: AsyncIterable<Cells[]>,
): Promise<void> {
  await Engine.use(async (engine) => {
    const spool = new Spool<Cells[]>();
    try {
      const places = await spoolChunks(columns, batches, spool);
      const name = basename(spool.path);
      const select = columns.map(
        (column, index) =>
          `c${index}${column.type === "decimal" ? `::DECIMAL(38, ${places[index]})` : ""} AS ${sqlName(column.name)}`,
      );
      const groupRows = Math.min(Math.ceil(CELLS_IN_ROW_GROUP / columns.length), MAX_ROWS_IN_GROUP);
      // Dictionaries take a quarter of the time, and save little that compression does not.
      await engine.query(
        `COPY (SELECT ${select.join(", ")} FROM ${name}()) TO ${sqlText(resolve(path))}
          (FORMAT parquet, ROW_GROUP_SIZE ${groupRows}, USE_TMP_FILE false, DICTIONARY_SIZE_LIMIT 0)`,
        spooledTable(name, columns, spool),
      );
    } finally {
      spool.remove();
    }
  });
}

/** Cuts batches to the size of DuckDB's chunks. Gives the decimal places that each column needs. */
async function spoolChunks(
  columns: OutputColumn[],
  batches: AsyncIterable<Cells[]>,
  spool: Spool<Cells[]>,
): Promise<number[]> {
  const size = duckdb.vector_size();
  const places = columns.map(() => MIN_DECIMAL_PLACES);
  for await (const batch of joined(batches, size / 2)) {
    for (let start = 0; start < batch[0].length; start += size) {
      spool.push(
        batch.map((cells) =>
          Array.isArray(cells) ? cells.slice(start, start + size) : cells.subarray(start, start + size),
        ),
      );
    }
    batch.forEach((cells, index) => {
      if (columns[index].type !== "decimal" || !Array.isArray(cells)) return;
      for (const text of cells) places[index] = Math.max(places[index], text?.split(".")[1]?.length ?? 0);
    });
  }
  return places;
}

/** Each column of a chunk costs several calls into DuckDB, so a wide table's short batches go together. */
async function* joined(batches: AsyncIterable<Cells[]>, fewestRows: number): AsyncGenerator<Cells[]> {
  let waiting: Cells[][] = [];
  const together = (): Cells[] =>
    waiting[0].map((first, column) => {
      const parts = waiting.map((batch) => batch[column]);
      return Array.isArray(first)
        ? (parts as (string | null)[][]).flat()
        : concatenate(Float64Array, parts as Float64Array[]);
    });
  for await (const batch of batches) {
    waiting.push(batch);
    if (sumOf(waiting, ([first]) => first.length) < fewestRows) continue;
    yield waiting.length > 1 ? together() : batch;
    waiting = [];
  }
  if (waiting.length > 0) yield together();
}

function spooledTable(name: string, columns: OutputColumn[], spool: Spool<Cells[]>): DuckDBTableFunction {
  return DuckDBTableFunction.create({
    name,
    bindFunction(info) {
      columns.forEach(({ type }, index) => info.addResultColumn(`c${index}`, type === "number" ? DOUBLE : VARCHAR));
    },
    initFunction: () => undefined,
    mainFunction: (_, chunk) => fill(chunk, spool.shift() ?? []),
  });
}

function fill(output: DuckDBDataChunk, batch: Cells[]): void {
  output.rowCount = batch[0]?.length ?? 0;
  batch.forEach((cells, column) => {
    const vector = duckdb.data_chunk_get_vector(output.chunk, column);
    const filled = filledBits(cells);
    duckdb.vector_ensure_validity_writable(vector);
    duckdb.copy_data_to_vector_validity(vector, 0, filled.buffer, 0, filled.byteLength);
    if (Array.isArray(cells))
      cells.forEach((text, row) => text !== null && duckdb.vector_assign_string_element(vector, row, text));
    else duckdb.copy_data_to_vector(vector, 0, cells.buffer as ArrayBuffer, cells.byteOffset, cells.byteLength);
  });
}

/** A bit for each cell that is not empty. Turning NaN into NULL in SQL would cost more than all the rest. */
function filledBits(cells: Cells): Uint8Array<ArrayBuffer> {
  const bits = new Uint8Array(Math.ceil(cells.length / 8));
  if (Array.isArray(cells)) cells.forEach((text, row) => (bits[row >> 3] |= Number(text !== null) << (row & 7)));
  else for (let row = 0; row < cells.length; row++) bits[row >> 3] |= Number(!Number.isNaN(cells[row])) << (row & 7);
  return bits;
}
