import pg from "pg";
import { workerData } from "piscina";
import { sumOf } from "../common/collections.js";
import { loadBlocks } from "../telemetry/days/block-table.js";
import { Extractor, type Basis } from "./extractor.js";
import { daysToLoad, extractRows, type Evidence, type Subject } from "./feature-rows.js";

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

const { connection, names, basis, windowDays } = workerData as Extraction & { connection: pg.ClientConfig };
const extractor = new Extractor(names, basis);
// A query on a lost connection fails by itself.
const sql = new pg.Pool(connection).on("error", () => undefined);

export default async function extractBatch(subjects: Subject[]): Promise<FeatureBatch> {
  const blocks = await loadBlocks(
    { sql },
    subjects.map((subject) => daysToLoad(subject, windowDays)),
  );
  const rowCount = sumOf(subjects, ({ asOfs }) => asOfs.length);
  const rows = new Float64Array(rowCount * names.length);
  const evidence: Evidence[] = [];
  subjects.forEach((subject, index) => {
    evidence.push(
      ...extractRows(extractor, subject, blocks[index], windowDays, rows.subarray(evidence.length * names.length)),
    );
  });

  const columns = new Float64Array(rows.length);
  for (let row = 0; row < rowCount; row++) {
    for (let column = 0; column < names.length; column++)
      columns[column * rowCount + row] = rows[row * names.length + column];
  }
  return { columns, evidence };
}
