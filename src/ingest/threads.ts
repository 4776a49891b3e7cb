import { stat } from "node:fs/promises";
import { availableParallelism } from "node:os";
import type { Piscina } from "piscina";
import { mapAhead, sumOf } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { packageFile } from "../common/package-file.js";
import type { SortedRows } from "../files/rows/load-rows.js";
import { rowCountOf, weightOfBatch, type BatchPlan } from "../files/sort/plan-batches.js";
import type { Store } from "../store/store.js";
import type { IngestOptions } from "./kind.js";
import { Outcome, type Step } from "./pipeline.js";
import { inOrderForEachVehicle } from "./vehicle-order.js";
import type { Answer, Task, WorkerData } from "./worker.js";

/** Each may take half a gigabyte, for a vehicle with very many points. */
const THREADS = Math.min(availableParallelism(), 3);
/** One waits for Postgres while the other computes. */
const TASKS_IN_A_THREAD = 2;
/** Smaller files are stored before threads would have started. */
const WORTH_THREADS_BYTES = 8_000_000;
/** Holds a batch's objects until they are done with, so that the collector has none to copy. */
const YOUNG_GENERATION_MB = 144;
/** Under 2 GB, V8 collects when a heap has doubled, and not when it has grown fourfold. */
const OLD_GENERATION_MB = 1_800;
const MOST_UNSURE_SHARE = 0.05;

/** Threads that each read batches from the sorted file, and take them through the pipeline on connections of their own. */
export class Threads {
  private constructor(private readonly pool: Piscina<Task, Answer>) {}

  /** They start while the files are being read. */
  static async ifWorthwhile(
    { connection }: Store,
    { threadedAs: kind }: { threadedAs?: string },
    paths: readonly string[],
    { timeZone, correct }: IngestOptions,
  ): Promise<Threads | undefined> {
    const files = await Promise.all(paths.map((path) => stat(path).catch(() => ({ size: 0 }))));
    if (kind === undefined || sumOf(files, ({ size }) => size) < WORTH_THREADS_BYTES) return undefined;
    const { Piscina } = await import("piscina");
    return new Threads(
      new Piscina({
        filename: packageFile("dist/ingest/worker.js"),
        workerData: { connection, kind, options: { timeZone, correct } } satisfies WorkerData,
        minThreads: THREADS,
        maxThreads: THREADS,
        concurrentTasksPerWorker: TASKS_IN_A_THREAD,
        resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB, maxOldGenerationSizeMb: OLD_GENERATION_MB },
        // Waiting on Atomics would keep the thread from hearing Postgres.
        atomics: "disabled",
      }),
    );
  }

  run(step: Step, { layout, plans }: SortedRows): AsyncIterable<Outcome> {
    const work = async (plan: BatchPlan): Promise<Outcome> => {
      // Each task gets only its own vehicles' ids, since a book may have millions.
      const ids: string[] = [];
      for (const code of plan.codes) ids[code] = layout.words[0]![code];
      const answer = await this.pool.run({ step, plan, layout: { ...layout, words: layout.words.with(0, ids) } });
      if ("refusal" in answer) throw new UserError(answer.refusal);
      return Object.assign(new Outcome(answer.read), answer);
    };
    const endsOf = ({ codes }: BatchPlan): [number, number] => [codes[0], codes[codes.length - 1]];
    return mapAhead(plans, 2 * THREADS * TASKS_IN_A_THREAD, inOrderForEachVehicle(endsOf, work), ({ rowCount }) =>
      weightOfBatch(rowCount),
    );
  }

  /** The most rows of a `Preview` that can be rejected. If many are unsure, checking them now would be work lost. */
  async mostRejected(part: SortedRows, unsure: number): Promise<number> {
    const all = rowCountOf(part.plans);
    if (unsure > MOST_UNSURE_SHARE * all) return all;
    let most = unsure;
    try {
      for await (const { rejections } of this.run("check", part)) most += rejections.length;
      return most;
    } catch {
      // The full check will meet the same failure, and report it.
      return Infinity;
    }
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}
