import { writeFile } from "node:fs/promises";
import { guardFormula } from "../formula-guard.js";
import { type Cells, csvCell, csvRows } from "./csv-bytes.js";

export interface OutputColumn {
  name: string;
  /** A decimal arrives as an exact string. */
  type: "text" | "number" | "decimal";
}

export async function writeCsv(path: string, columns: OutputColumn[], batches: AsyncIterable<Cells[]>): Promise<void> {
  const guarded = (text: string): string => csvCell(guardFormula(text));
  const spellings = columns.map(({ type }) => (type === "text" ? guarded : csvCell));
  async function* csv(): AsyncGenerator<string | Buffer> {
    yield `${columns.map(({ name }) => guarded(name)).join(",")}\n`;
    yield* csvRows(batches, spellings);
  }
  await writeFile(path, csv());
}
