import { writeFile } from "node:fs/promises";
import { guardFormula } from "../formula-guard.js";
import type { Cells, OutputColumn } from "./cells.js";
import { csvBytes, csvCell } from "./csv-bytes.js";

export async function writeCsv(path: string, columns: OutputColumn[], batches: AsyncIterable<Cells[]>): Promise<void> {
  const guarded = (text: string): string => csvCell(guardFormula(text));
  const spellings = columns.map(({ type }) => (type === "text" ? guarded : csvCell));
  async function* csv(): AsyncGenerator<string | Buffer> {
    yield `${columns.map(({ name }) => guarded(name)).join(",")}\n`;
    for await (const batch of batches) yield* csvBytes(batch, spellings);
  }
  await writeFile(path, csv());
}
