import type { Columns, ReadOptions, RowOf } from "./columns.js";
import { Engine } from "./engine.js";
import { openSheet } from "./formats/open-sheet.js";
import { firstRows } from "./formats/sheet.js";
import { mappedHeaders, parseMappings } from "./match-headers.js";
import { type Block, readBlocks, readOddRows } from "./rows/blocks.js";
import { type AnyRow, rowBuilder } from "./rows/build-rows.js";
import { headersOf, locateFields, textOf } from "./rows/fields.js";
import { SpellingSurvey } from "./rows/spelling.js";
import { stage, type Staged } from "./rows/stage.js";

const SAMPLE_ROWS = 500;

export interface RowSource<Row> {
  count: number;
  /** All rows, by vehicle and then by line, as often as asked. A batch ends with a vehicle, unless it is a huge one. */
  batches(): AsyncIterable<Row[]>;
  close(): Promise<void>;
}

/** Files are opened in turn, since each takes all the cores and memory that there are. */
let lastOpening: Promise<unknown> = Promise.resolve();

/**
 * Reads a file whole, and refuses it if anything about it is ambiguous or wrong as a whole.
 * `groupBy` is a required text column.
 */
export function openRows<C extends Columns>(
  path: string,
  columns: C,
  groupBy: keyof C,
  options: ReadOptions,
): Promise<RowSource<RowOf<C>>> {
  const opening = lastOpening.then(async () => {
    const engine = await Engine.acquire();
    try {
      return await load(engine, path, columns, groupBy, options);
    } catch (error) {
      engine.release();
      throw error;
    }
  });
  lastOpening = opening.catch(() => undefined);
  return opening;
}

async function load<C extends Columns>(
  engine: Engine,
  path: string,
  columns: C,
  groupBy: keyof C,
  options: ReadOptions,
): Promise<RowSource<RowOf<C>>> {
  const mappings = parseMappings(options);
  const sheet = await openSheet(
    path,
    [...Object.values(columns).flatMap(headersOf), ...mappedHeaders(mappings)],
    options,
  );
  const fields = locateFields(sheet, columns, mappings, options.constants);
  const group = fields.findIndex(({ name }) => name === groupBy);

  const survey = new SpellingSurvey(sheet, fields, options);
  for (const row of await firstRows(sheet, SAMPLE_ROWS)) {
    if (!row.malformed)
      survey.see(
        row.line,
        fields.map((field) => textOf(field, row)),
      );
  }
  const staged = await stage(engine, { sheet, fields, group, marks: survey.fixProvenMarks(), date: options.date });
  try {
    for await (const rows of readOddRows(engine, staged)) {
      for (const [, line, [malformed, ...texts]] of rows) if (!malformed) survey.see(line, texts);
    }
    const buildRows = rowBuilder(Object.keys(columns), fields, survey.settle());
    return sourceOf(engine, staged, buildRows) as RowSource<RowOf<C>>;
  } catch (error) {
    await engine.query(`DROP TABLE ${staged.table}`);
    throw error;
  }
}

/** Apart from `load`, so that an open source does not keep a whole workbook alive. */
function sourceOf(engine: Engine, staged: Staged, buildRows: (block: Block) => AnyRow[]): RowSource<AnyRow> {
  let closing: Promise<unknown> | undefined;
  return {
    count: staged.count,
    async *batches() {
      for await (const block of readBlocks(engine, staged)) yield buildRows(block);
    },
    async close() {
      await (closing ??= engine.query(`DROP TABLE ${staged.table}`).finally(() => engine.release()));
    },
  };
}
