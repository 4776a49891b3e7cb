import type { ReadOptions } from "../columns.js";
import { firstRows, type Sheet } from "../formats/sheet.js";
import type { BatchPlan } from "../sort/plan-batches.js";
import { RowSorter, type Sorted } from "../sort/row-sorter.js";
import type { Layout } from "./build-rows.js";
import { fieldBlocks } from "./field-blocks.js";
import { type Field, textOf } from "./fields.js";
import { Packing } from "./packing.js";
import { type Spelling, SpellingSurvey } from "./spelling.js";

const SAMPLE_ROWS = 500;

/** For `rowReader`, with which any thread can read the batches. */
export interface SortedRows {
  layout: Layout;
  plans: BatchPlan[];
}

/** Shown each part of a file while the rest is read. The spelling is not settled yet, so `unsure` rows may be misread. */
export type Preview = (part: SortedRows, unsure: number) => void;

export interface Job {
  sheet: Sheet;
  fields: Field[];
  names: string[];
  options: ReadOptions & { preview?: Preview };
  /** The scratch file for the sorted rows. */
  sortPath: string;
}

/** Decodes and sorts a file's rows. */
export async function loadRows({ sheet, fields, names, options, sortPath }: Job): Promise<SortedRows> {
  const sample = await firstRows(sheet, SAMPLE_ROWS);
  const survey = new SpellingSurvey(sheet, fields, options);
  for (const row of sample) {
    const cells = fields.map((field) => textOf(field, row));
    if (!row.malformed) survey.see(row.line, cells);
  }

  const packing = new Packing(fields, survey.fixProvenMarks());
  const { numberFields, textFields, dictionaries } = packing;
  const words = dictionaries.map((dictionary) => dictionary?.texts);
  const spelt = ({ file, plans }: Sorted, spelling: Spelling): SortedRows => ({
    layout: { file, names, fields, numberFields, textFields, words, spelling },
    plans,
  });
  let unsure = 0;
  const sorter = new RowSorter(sortPath, words[0]!, (run) => {
    options.preview?.(spelt(run, { dateOrder: "dmy", marks: fields.map(() => "point") }), unsure);
    unsure = 0;
  });
  for await (const block of sample.length > 0 ? fieldBlocks(sheet, fields, sample[0].line, options.date) : []) {
    const { chunk, odd } = packing.pack(block);
    odd.forEach(([malformed, ...cells], row) => {
      unsure++;
      if (!malformed) survey.see(block.lines[row], cells);
    });
    sorter.add(chunk);
  }
  return spelt(sorter.finish(), survey.settle());
}
