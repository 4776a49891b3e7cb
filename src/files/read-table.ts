import { headerKey, type ReadOptions } from "./columns.js";
import { openSheet } from "./formats/open-sheet.js";
import { mappedHeaders, parseMappings } from "./match-headers.js";
import { chooseColumns } from "./table/choose-columns.js";
import { gatherCells } from "./table/gather-cells.js";
import { type TableColumn, typeColumns } from "./table/type-columns.js";

export type { TableColumn };

export interface TableOptions extends ReadOptions {
  /** Headers that must be there. */
  expect: string[];
  asText?: string[];
  asNumbers?: string[];
  /** Reads every column as text. */
  allAsText?: boolean;
  /** Headers to leave out, which must be there too: a misspelt one would leak the outcome into a model. */
  ignore?: string[];
}

export interface Table {
  rowCount: number;
  lines: Int32Array;
  columns: TableColumn[];
  find(name: string): TableColumn | undefined;
}

/** Reads any table whole and in its own order, each column as numbers or as text. */
export async function readTable(path: string, options: TableOptions): Promise<Table> {
  const { expect, asText = [], asNumbers = [], ignore = [] } = options;
  const mappings = parseMappings(options);
  const sheet = await openSheet(
    path,
    [...expect, ...asText, ...asNumbers, ...ignore, ...mappedHeaders(mappings)],
    options,
  );
  const chosen = chooseColumns(sheet, mappings, { expect, asText, asNumbers, ignore });
  if (options.allAsText) for (const column of chosen) column.type = "text";
  const { lines, gathered } = await gatherCells(sheet, chosen, options.decimal);
  const columns = typeColumns(sheet, gathered, lines, options.decimal);
  const byKey = new Map(columns.map((column) => [headerKey(column.name), column]));
  return { rowCount: lines.length, lines, columns, find: (name) => byKey.get(headerKey(name)) };
}
