import { resolve } from "node:path";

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
