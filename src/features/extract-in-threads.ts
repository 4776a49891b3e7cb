import { availableParallelism } from "node:os";
import { Piscina } from "piscina";
import { mapAhead } from "../common/collections.js";
import { packageFile } from "../common/package-file.js";
import type { Store } from "../store/store.js";
import { batchExtractor, type ExtractBatch, type Extraction, type FeatureBatch } from "./extract-batch.js";
import type { Evidence, Subject } from "./feature-rows.js";

/** Enough to make a query worth its round trip, and few enough that their aggregates stay in the cache. */
export const SUBJECTS_IN_A_BATCH = 64;

const THREADS = Math.min(availableParallelism(), 8);
/** One waits for Postgres while the other computes. */
const TASKS_IN_A_THREAD = 2;
/** Fewer subjects than this are done before threads would have started. */
const WORTH_THREADS = 600;

export interface Extracted<Item> {
  subjects: Item[];
  /** One for each name, with a value for each `asOf` of each subject. */
  columns: Float64Array[];
  evidence: Evidence[];
}

/** The features of many vehicles, batch by batch in the order given. Each thread reads the store by itself. */
export async function* extractInThreads<Item extends Subject>(
  store: Store,
  extraction: Extraction,
  subjectCount: number,
  batches: AsyncIterable<Item[]> | Iterable<Item[]>,
): AsyncGenerator<Extracted<Item>> {
  const pool = subjectCount < WORTH_THREADS ? undefined : startThreads(store, extraction);
  const extract: ExtractBatch = pool ? (subjects) => pool.run(subjects) : batchExtractor(store, extraction);
  try {
    yield* mapAhead(batches, 2 * THREADS * TASKS_IN_A_THREAD, async (subjects) => {
      const { columns, evidence } = await extract(
        subjects.map(({ key, enrolment, asOfs }) => ({ key, enrolment, asOfs })),
      );
      const rows = evidence.length;
      return {
        subjects,
        evidence,
        columns: extraction.names.map((_, index) => columns.subarray(index * rows, (index + 1) * rows)),
      };
    });
  } finally {
    await pool?.destroy();
  }
}

function startThreads({ connection }: Store, extraction: Extraction): Piscina<Subject[], FeatureBatch> {
  return new Piscina({
    filename: packageFile("dist/features/worker.js"),
    workerData: { ...extraction, connection },
    minThreads: THREADS,
    maxThreads: THREADS,
    concurrentTasksPerWorker: TASKS_IN_A_THREAD,
    // Waiting on Atomics would keep the thread from hearing Postgres.
    atomics: "disabled",
  });
}
