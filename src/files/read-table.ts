import { headerKey, type ReadOptions } from "./columns.js";
import { openSheet } from "./formats/open-sheet.js";
import { mappedHeaders, parseMappings } from "./match-headers.js";
import { chooseColumns } from "./table/choose-columns.js";
import { columnBlocks } from "./table/column-blocks.js";
import { surveyColumns } from "./table/survey-columns.js";
import { ColumnBuilder, type TableColumn } from "./table/type-columns.js";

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
  return (await readTableInParts(path, options, Infinity).next()).value as Table;
}

/** The same in parts of about so many cells. There is at least one, though it may have no rows. */
export async function* readTableInParts(path: string, options: TableOptions, cells: number): AsyncGenerator<Table> {
  const { expect, asText = [], asNumbers = [], ignore = [] } = options;
  const mappings = parseMappings(options);
  const sheet = await openSheet(
    path,
    [...expect, ...asText, ...asNumbers, ...ignore, ...mappedHeaders(mappings)],
    options,
  );
  const chosen = chooseColumns(sheet, mappings, { expect, asText, asNumbers, ignore });
  if (options.allAsText) for (const column of chosen) column.type = "text";
  const marks = await surveyColumns(sheet, chosen, options.decimal);
  const builders = chosen.map(({ name }, index) => new ColumnBuilder(sheet.path, name, marks[index]));

  const lines: number[] = [];
  function take(): Table {
    const columns = builders.map((builder) => builder.take());
    const byKey = new Map(columns.map((column) => [headerKey(column.name), column]));
    const find = (name: string): TableColumn | undefined => byKey.get(headerKey(name));
    return { rowCount: lines.length, lines: Int32Array.from(lines.splice(0)), columns, find };
  }
  const sources = chosen.map(({ source }) => source);
  for await (const block of columnBlocks(sheet, sources)) {
    builders.forEach((builder, index) => builder.add(block.columns[index], block.lines));
    for (const line of block.lines) lines.push(line);
    if (lines.length * builders.length >= cells) yield take();
  }
  yield take();
}
