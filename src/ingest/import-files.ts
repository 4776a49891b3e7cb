import { availableParallelism } from "node:os";
import { mapAhead } from "../common/collections.js";
import type { ReadOptions } from "../files/columns.js";
import { openRows, type RowSource } from "../files/read-rows.js";
import type { Preview } from "../files/rows/load-rows.js";
import { weightOfBatch } from "../files/sort/plan-batches.js";
import { sum } from "../learn/arithmetic.js";
import type { Store } from "../store/store.js";
import { checkThenStore, type Opened, type PassOptions } from "./check-then-store.js";
import type { ImportReport } from "./import-report.js";
import type { IngestOptions, InputRow, Kind } from "./kind.js";
import { Pipeline, type Outcome, type Step } from "./pipeline.js";
import { Threads } from "./threads.js";
import { inOrderForEachVehicle } from "./vehicle-order.js";

export interface ImportOptions<Row = InputRow> extends IngestOptions, ReadOptions, PassOptions {
  /** Shown each batch while the files are checked. */
  observe?: (rows: Row[], outcome: Outcome) => void;
}

/** One more than the cores, so that Postgres has work while we prepare the next batch. */
const WRITERS = Math.min(availableParallelism() + 1, 5);

/** Commits a range of vehicles at a time. */
export async function importFiles<Row extends InputRow, Accepted>(
  store: Store,
  kind: Kind<Row, Accepted>,
  paths: readonly string[],
  options: ImportOptions<Row> = {},
): Promise<ImportReport> {
  const pipeline = new Pipeline(store, kind, options);
  const watch = kind.watch?.();
  const threads = options.observe ? undefined : await Threads.ifWorthwhile(store, kind, paths, options);

  function take(source: RowSource<Row>, step: Step): AsyncIterable<Outcome> {
    if (threads && source.sorted) return threads.run(step, source.sorted);
    const work = async (rows: Row[]): Promise<Outcome> => {
      const outcome = await pipeline[step](rows);
      if (step === "check") for (const see of [watch, options.observe]) see?.(rows, outcome);
      return outcome;
    };
    const endsOf = (rows: Row[]): [string, string] => [rows[0].vehicleId, rows[rows.length - 1].vehicleId];
    return mapAhead(source.batches(), WRITERS, inOrderForEachVehicle(endsOf, work), ({ length }) =>
      weightOfBatch(length),
    );
  }
  async function open(path: string): Promise<Opened<Row>> {
    if (kind.open) return kind.open(path, options);
    const bounds: Promise<number>[] = [];
    const preview: Preview | undefined = threads && ((...part) => bounds.push(threads.mostRejected(...part)));
    const source = await openRows(path, kind.columns, "vehicleId", { ...options, preview });
    return {
      ...(source as RowSource<unknown> as RowSource<Row>),
      mostRejected: threads && sum(await Promise.all(bounds)),
    };
  }

  return checkThenStore(paths, options, { open, take }).finally(() => threads?.close());
}
