import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { guardFormula } from "../formula-guard.js";
import { type Cells, csvBytes, csvCell } from "./csv-bytes.js";

export interface OutputColumn {
  name: string;
  /** A decimal arrives as an exact string. */
  type: "text" | "number" | "decimal";
}

export async function writeCsv(path: string, columns: OutputColumn[], batches: AsyncIterable<Cells[]>): Promise<void> {
  const guarded = (text: string): string => csvCell(guardFormula(text));
  const spellings = columns.map(({ type }) => (type === "text" ? guarded : csvCell));
  await pipeline(async function* () {
    yield `${columns.map(({ name }) => guarded(name)).join(",")}\n`;
    for await (const batch of batches) yield* csvBytes(batch, spellings);
  }, createWriteStream(path));
}
