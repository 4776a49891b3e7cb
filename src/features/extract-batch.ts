import { sumOf } from "../common/collections.js";
import type { Database } from "../store/store.js";
import { Extractor, type Basis } from "./extractor.js";
import { extractRows, loadDriving, type Evidence, type Subject } from "./feature-rows.js";

export interface Extraction {
  names: readonly string[];
  basis: Basis;
  windowDays: number;
}

export interface FeatureBatch {
  /** One column after another, each with a value for every row. */
  columns: Float64Array;
  evidence: Evidence[];
}

export type ExtractBatch = (subjects: Subject[]) => Promise<FeatureBatch>;

export function batchExtractor(
  database: Pick<Database, "sql">,
  { names, basis, windowDays }: Extraction,
): ExtractBatch {
  const extractor = new Extractor(names, basis);
  return async (subjects) => {
    const driving = await loadDriving(database, extractor, subjects, windowDays);
    const rows = new Float64Array(sumOf(subjects, ({ asOfs }) => asOfs.length) * names.length);
    const evidence: Evidence[] = [];
    subjects.forEach((subject, index) => {
      const rest = rows.subarray(evidence.length * names.length);
      evidence.push(...extractRows(extractor, subject, driving[index], windowDays, rest));
    });
    return { columns: transposed(rows, evidence.length, names.length), evidence };
  };
}

function transposed(rows: Float64Array, height: number, width: number): Float64Array {
  const columns = new Float64Array(rows.length);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) columns[column * height + row] = rows[row * width + column];
  }
  return columns;
}
