import { chunksOf, groupBy } from "../../common/collections.js";
import type { Progress } from "../../common/progress.js";
import { WINDOW_DAYS } from "../../features/catalogue.js";
import { extractInThreads, SUBJECTS_IN_A_BATCH } from "../../features/extract-in-threads.js";
import type { Basis } from "../../features/extractor.js";
import type { Evidence } from "../../features/feature-rows.js";
import type { Outcomes } from "../../learn/dataset.js";
import type { Store } from "../../store/store.js";
import { shortcomingOf } from "../sufficiency.js";
import type { CutOff } from "./cut-offs.js";
import { outcomeOver, type InsuredPeriod } from "./insured-periods.js";

/** A vehicle at a cut-off. A period's rows stand together, in order. */
export interface Row extends CutOff {
  period: InsuredPeriod;
}

export interface Table {
  /** Those that could have been rated. */
  rows: (Row & { observedDays: number })[];
  /** One for each name. */
  columns: Float32Array[];
}

export function rowsOf(periods: readonly InsuredPeriod[], cutOffsOf: (period: InsuredPeriod) => CutOff[]): Row[] {
  return periods.flatMap((period) => cutOffsOf(period).map((cutOff) => ({ ...cutOff, period })));
}

export function outcomesOfRows(rows: readonly Row[]): Outcomes {
  const outcomes = rows.map(({ period, claims }) => outcomeOver(period, claims));
  // Numbered in the order of their ids, so that the folds do not depend on the order of imports.
  const groups = new Map(
    [...new Set(rows.map(({ period }) => period.vehicle))].map((vehicle, group) => [vehicle, group]),
  );
  return {
    claimed: Uint8Array.from(outcomes, ({ claimed }) => Number(claimed)),
    exposure: Float64Array.from(outcomes, ({ years }) => years),
    group: Int32Array.from(rows, ({ period }) => groups.get(period.vehicle)!),
  };
}

export interface TableRequest {
  names: string[];
  basis: Basis;
  progress: Progress;
  stage: string;
  /** For more columns of a table that is already made: a trip that arrives meanwhile must not change its rows. */
  keepAll?: boolean;
}

export async function loadTable(store: Store, candidates: readonly Row[], request: TableRequest): Promise<Table> {
  const { names, basis, progress, stage, keepAll = false } = request;
  const subjects = [...groupBy(candidates, ({ period }) => period)].map(([{ vehicle, enrolment }, rows]) => ({
    key: vehicle.key,
    enrolment,
    asOfs: rows.map(({ asOf }) => asOf),
  }));
  const columns = names.map(() => new Float32Array(candidates.length));
  const rows: Table["rows"] = [];
  let done = 0;
  const isKept = (evidence: Evidence, row: Row): boolean => keepAll || !shortcomingOf(evidence, row.asOf);

  for await (const batch of extractInThreads(
    store,
    { names, basis, windowDays: WINDOW_DAYS },
    subjects.length,
    chunksOf(subjects, SUBJECTS_IN_A_BATCH),
  )) {
    const kept = [...batch.evidence.keys()].filter((index) => isKept(batch.evidence[index], candidates[done + index]));
    columns.forEach((column, feature) => {
      for (let at = 0; at < kept.length; at++) column[rows.length + at] = batch.columns[feature][kept[at]];
    });
    for (const index of kept)
      rows.push({ ...candidates[done + index], observedDays: batch.evidence[index].observedDays });
    progress(stage, (done += batch.evidence.length), candidates.length);
  }
  return { rows, columns: columns.map((column) => column.subarray(0, rows.length)) };
}
