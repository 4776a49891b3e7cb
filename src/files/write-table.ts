import { randomBytes } from "node:crypto";
import { rmSync } from "node:fs";
import { rename, stat, writeFile } from "node:fs/promises";
import { dirname, extname, join } from "node:path";
import { UserError } from "../common/errors.js";
import type { Cells, OutputColumn } from "./output/cells.js";
import { systemCause } from "./wording.js";

export type { Cells, OutputColumn };

const WRITERS = new Map([
  [".csv", async () => (await import("./output/write-csv.js")).writeCsv],
  [".parquet", async () => (await import("./output/write-parquet.js")).writeParquet],
]);

/** Writes CSV or Parquet, by the ending, and gives the number of rows. The file appears whole or not at all. */
export async function writeTable(
  path: string,
  columns: OutputColumn[],
  batches: AsyncIterable<Cells[]> | Iterable<Cells[]>,
): Promise<number> {
  const write = await WRITERS.get(extname(path).toLowerCase())?.();
  if (!write) throw new UserError(`Cannot tell what kind of file ${path} should be; end its name in .csv or .parquet.`);
  if ((await stat(path).catch(() => undefined))?.isDirectory()) throw unwritable(path, "it is a folder");

  let rowCount = 0;
  let sourceFailure: unknown;
  async function* counted(): AsyncGenerator<Cells[]> {
    try {
      for await (const batch of batches) {
        checkBatch(batch, columns);
        rowCount += batch[0].length;
        yield batch;
      }
    } catch (error) {
      throw (sourceFailure = error);
    }
  }

  // In the same folder, since a rename is atomic only within one disk.
  const aside = join(dirname(path), `.telerisk-${randomBytes(6).toString("hex")}.part`);
  const discard = (): void => rmSync(aside, { force: true });
  try {
    await writeFile(aside, "", { flag: "wx" });
    process.on("exit", discard);
    try {
      await write(aside, columns, counted());
      await rename(aside, path);
    } finally {
      process.off("exit", discard);
      discard();
    }
    return rowCount;
  } catch (error) {
    const cause = error === sourceFailure ? undefined : systemCause(error);
    throw cause ? unwritable(path, cause) : error;
  }
}

/** The writers copy raw memory, so a batch of the wrong shape must not reach them. */
function checkBatch(batch: Cells[], columns: OutputColumn[]): void {
  const fits = (cells: Cells, index: number): boolean =>
    cells.length === batch[0].length && cells instanceof Float64Array === (columns[index].type === "number");
  if (batch.length !== columns.length || !batch.every(fits)) throw new Error("A batch does not match its columns.");
}

function unwritable(path: string, cause: string): UserError {
  return new UserError(`Cannot write ${path}, as ${cause}; choose another place for it.`);
}
