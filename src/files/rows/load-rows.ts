import type { ReadOptions } from "../columns.js";
import { firstRows, type Sheet } from "../formats/sheet.js";
import type { BatchPlan } from "../sort/plan-batches.js";
import { RowSorter } from "../sort/row-sorter.js";
import type { Layout } from "./build-rows.js";
import { fieldBlocks } from "./field-blocks.js";
import { type Field, textOf } from "./fields.js";
import { Packing } from "./packing.js";
import { SpellingSurvey } from "./spelling.js";

const SAMPLE_ROWS = 500;

export interface LoadedRows {
  count: number;
  layout: Omit<Layout, "names">;
  plans: BatchPlan[];
}

/** Decodes a file's rows, and sorts them into the scratch file at `sortPath`. */
export async function loadRows(
  sheet: Sheet,
  fields: Field[],
  options: ReadOptions,
  sortPath: string,
): Promise<LoadedRows> {
  const sample = await firstRows(sheet, SAMPLE_ROWS);
  const survey = new SpellingSurvey(sheet, fields, options);
  for (const row of sample) {
    const cells = fields.map((field) => textOf(field, row));
    if (!row.malformed) survey.see(row.line, cells);
  }

  const packing = new Packing(fields, survey.fixProvenMarks());
  const sorter = new RowSorter(sortPath, packing.dictionaries[0]!.texts);
  for await (const block of sample.length > 0 ? fieldBlocks(sheet, fields, sample[0].line, options.date) : []) {
    const { chunk, odd } = packing.pack(block);
    odd.forEach(([malformed, ...cells], row) => malformed ?? survey.see(block.lines[row], cells));
    sorter.add(chunk);
  }
  const [spelling, { file, plans }] = [survey.settle(), sorter.finish()];
  const { numberFields, textFields, dictionaries } = packing;
  const words = dictionaries.map((dictionary) => dictionary?.texts);
  return { count: sorter.rowCount, plans, layout: { file, fields, numberFields, textFields, words, spelling } };
}
