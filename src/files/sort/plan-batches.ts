import { sumOf } from "../../common/collections.js";
import type { RunIndex } from "./sort-run.js";

const BATCH_ROWS = 10_000;
/** One vehicle's rows stay in one batch up to this many. */
const MAX_VEHICLE_ROWS = 200_000;

/** Consecutive rows of one run, and the bytes of their texts. */
export interface Slice {
  run: number;
  rowStart: number;
  rowEnd: number;
  textStart: number;
  textEnd: number;
}

export interface BatchPlan {
  rowCount: number;
  /** Each vehicle's code, and the place of its first row in the batch. */
  codes: number[];
  places: number[];
  /** In the order of the runs, which is the file's. */
  slices: Slice[];
}

/** As how many a batch counts among those under way, so that the largest cannot fill the memory together. */
export function weightOfBatch(rowCount: number): number {
  return Math.ceil((5 * rowCount) / MAX_VEHICLE_ROWS);
}

export function rowCountOf(plans: readonly BatchPlan[]): number {
  return sumOf(plans, ({ rowCount }) => rowCount);
}

/** Merges sorted runs on paper: which slice of each belongs to each batch. */
export function planBatches(runs: RunIndex[], order: number[]): BatchPlan[] {
  const plans: BatchPlan[] = [];
  // How many of each run's vehicles are in finished batches, and how many in any.
  const done = new Int32Array(runs.length);
  const taken = new Int32Array(runs.length);
  let plan: BatchPlan = { rowCount: 0, codes: [], places: [], slices: [] };

  function finishBatch(): void {
    runs.forEach(({ rowStarts, textStarts }, run) => {
      const [from, to] = [done[run], taken[run]];
      if (from === to) return;
      plan.slices.push({
        run,
        rowStart: rowStarts[from],
        rowEnd: rowStarts[to],
        textStart: textStarts[from],
        textEnd: textStarts[to],
      });
    });
    done.set(taken);
    plans.push(plan);
    plan = { rowCount: 0, codes: [], places: [], slices: [] };
  }

  for (const code of order) {
    for (let run = 0; run < runs.length; run++) {
      const { codes, rowStarts } = runs[run];
      if (codes[taken[run]] !== code) continue;
      const rowCount = rowStarts[taken[run] + 1] - rowStarts[taken[run]];
      if (plan.codes.at(-1) === code && plan.rowCount - plan.places.at(-1)! + rowCount > MAX_VEHICLE_ROWS)
        finishBatch();
      if (plan.codes.at(-1) !== code) {
        plan.codes.push(code);
        plan.places.push(plan.rowCount);
      }
      plan.rowCount += rowCount;
      taken[run]++;
    }
    if (plan.rowCount >= BATCH_ROWS) finishBatch();
  }
  if (plan.rowCount > 0) finishBatch();
  return plans;
}
