import { resolve } from "node:path";
import { MAX_LINE_LENGTH } from "../limits.js";

export const SQL_NAN = "'NaN'::DOUBLE";

export function sqlText(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

/** A path for DuckDB to read, which would otherwise take `trips[1].csv` as a pattern for `trips1.csv`. */
export function sqlPath(path: string): string {
  return sqlText(resolve(path).replace(/[*?[]/g, "[$&]"));
}

export function sqlName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

/** Reads columns c0, c1 and so on. Nothing is left to the sniffer, which misreads ordinary files without a word. */
export function sqlReadCsv(path: string, types: string[], settings: string): string {
  const columns = types.map((type, index) => `c${index}: '${type}'`).join(", ");
  return `read_csv(${sqlPath(path)}, columns = {${columns}}, header = false, quote = '"', escape = '"',
    auto_detect = false, hive_partitioning = false, strict_mode = true,
    ${settings})`;
}

/** Reads a CSV of our own making, whose lines have up to four bytes for each of the longest line's characters. */
export function sqlReadScratch(path: string, types: string[]): string {
  const sizes = `max_line_size = ${4 * MAX_LINE_LENGTH}, buffer_size = ${4 * MAX_LINE_LENGTH}`;
  return sqlReadCsv(path, types, `delim = ',', new_line = '\\n', ${sizes}`);
}
