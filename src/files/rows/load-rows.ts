import { rm } from "node:fs/promises";
import { UserError } from "../../common/errors.js";
import type { ReadOptions } from "../columns.js";
import type { Engine } from "../duckdb/engine.js";
import { textAt } from "../duckdb/vectors.js";
import { firstRows, type RawRow, type Sheet } from "../formats/sheet.js";
import { RowSorter } from "../sort/row-sorter.js";
import type { Chunk } from "../sort/sort-run.js";
import type { BatchPlan } from "../sort/plan-batches.js";
import type { Layout } from "./build-rows.js";
import { type CellQuery, queryCopy, queryScan } from "./cell-query.js";
import { type Field, textOf } from "./fields.js";
import { type OddRow, Packing } from "./packing.js";
import { SpellingSurvey } from "./spelling.js";

const SAMPLE_ROWS = 500;

export interface Job {
  engine: Engine;
  sheet: Sheet;
  fields: Field[];
  options: ReadOptions;
  /** The scratch file for the sorted rows. */
  sortPath: string;
}

export interface LoadedRows {
  count: number;
  layout: Omit<Layout, "names">;
  plans: BatchPlan[];
}

/** Decodes and sorts a file's rows. DuckDB reads the file itself if that proves regular, and a regular copy if not. */
export async function loadRows(job: Job): Promise<LoadedRows> {
  const { engine, sheet, fields, options, sortPath } = job;
  const sample = await firstRows(sheet, SAMPLE_ROWS);
  const scan = options.date === undefined && sample.length > 0 ? await sheet.scan?.(sample[0].line) : undefined;
  if (scan) {
    try {
      return await load(job, queryScan(sheet, fields, scan), sample);
    } catch (error) {
      if (error instanceof UserError) throw error;
      await rm(sortPath, { force: true });
    }
  }
  const copyPath = engine.newScratchPath();
  try {
    return await load(job, await queryCopy(sheet, fields, options.date, copyPath), sample);
  } finally {
    await rm(copyPath, { force: true });
  }
}

async function load(
  { engine, sheet, fields, options, sortPath }: Job,
  query: CellQuery,
  sample: RawRow[],
): Promise<LoadedRows> {
  const survey = new SpellingSurvey(sheet, fields, options);
  for (const row of sample) {
    const cells = fields.map((field) => textOf(field, row));
    if (!row.malformed) survey.see(row.line, cells);
  }

  const packing = new Packing(fields);
  const sorter = new RowSorter(sortPath, packing.dictionaries[0]!.texts);
  for await (const answer of engine.chunks(packing.sql(query, survey.fixProvenMarks()))) {
    const chunk = packing.pack(answer, query, sorter.rowCount);
    surveyOddRows(chunk, survey);
    sorter.add(chunk);
  }
  if (sorter.rowCount !== query.rowCount) throw new Error(`DuckDB gave ${sorter.rowCount} of ${query.rowCount} rows.`);
  const [spelling, { file, plans }] = [survey.settle(), sorter.finish()];
  const { numberFields, textFields, dictionaries } = packing;
  const words = dictionaries.map((dictionary) => dictionary?.texts);
  return { count: sorter.rowCount, plans, layout: { file, fields, numberFields, textFields, words, spelling } };
}

function surveyOddRows({ numbers, texts }: Chunk, survey: SpellingSurvey): void {
  const [lines, odd] = [numbers.at(-1)!, texts.at(-1)!];
  if (odd.bytes.length === 0) return;
  lines.forEach((line, row) => {
    const [malformed, ...cells] = JSON.parse(textAt(odd, row) || "[]") as OddRow;
    if (!malformed) survey.see(line, cells);
  });
}
