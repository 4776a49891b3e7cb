import { rm } from "node:fs/promises";
import { resolve } from "node:path";
import { Engine } from "../duckdb/engine.js";
import { sqlName, sqlReadScratch, sqlText } from "../duckdb/sql.js";
import { writeScratch } from "../scratch-folder.js";
import { type Cells, csvCell, csvRows } from "./csv-bytes.js";
import type { OutputColumn } from "./write-csv.js";

/** Each thread holds a row group in memory, so a wide table gets short ones. */
const CELLS_IN_ROW_GROUP = 4_000_000;
const MIN_DECIMAL_PLACES = 2;

/** By way of a scratch CSV, which DuckDB streams in bounded memory, and in which doubles survive exactly. */
export async function writeParquet(
  path: string,
  columns: OutputColumn[],
  batches: AsyncIterable<Cells[]>,
): Promise<void> {
  const places = columns.map(() => MIN_DECIMAL_PLACES);
  const spellings = columns.map(({ type }, index) => (text: string) => {
    if (type === "decimal") places[index] = Math.max(places[index], text.split(".")[1]?.length ?? 0);
    return csvCell(text);
  });

  await Engine.use(async (engine) => {
    const scratch = engine.newScratchPath();
    try {
      await writeScratch(scratch, csvRows(batches, spellings));
      const types = columns.map(
        ({ type }, index) => ({ text: "VARCHAR", number: "DOUBLE", decimal: `DECIMAL(38, ${places[index]})` })[type],
      );
      const select = columns.map(({ name }, index) => `c${index} AS ${sqlName(name)}`);
      const groupRows = Math.min(Math.ceil(CELLS_IN_ROW_GROUP / columns.length), 122_880);
      await engine.query(`
        COPY (SELECT ${select.join(", ")} FROM ${sqlReadScratch(scratch, types)})
        TO ${sqlText(resolve(path))} (FORMAT parquet, ROW_GROUP_SIZE ${groupRows}, USE_TMP_FILE false)`);
    } finally {
      await rm(scratch, { force: true });
    }
  });
}
