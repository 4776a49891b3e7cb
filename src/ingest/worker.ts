import type pg from "pg";
import { workerData } from "piscina";
import { UserError } from "../common/errors.js";
import { rowReader, type Layout } from "../files/rows/build-rows.js";
import type { BatchPlan } from "../files/sort/plan-batches.js";
import { Store } from "../store/store.js";
import type { IngestOptions, InputRow, Kind } from "./kind.js";
import { Pipeline, type Outcome, type Step } from "./pipeline.js";

export interface WorkerData {
  connection: pg.ClientConfig;
  kind: string;
  options: IngestOptions;
}

export interface Task {
  step: Step;
  layout: Layout;
  plan: BatchPlan;
}

/** An error would lose its class on the way to the main thread. */
export type Answer = Pick<Outcome, "read" | "stored" | "skipped" | "rejections"> | { refusal: string };

const { connection, kind, options } = workerData as WorkerData;
const kinds = (await import(`./kinds/${kind}.js`)) as Record<string, Kind<InputRow, unknown>>;
const pipeline = new Pipeline(Store.through(connection), kinds[kind], options);

export default async function run({ step, layout, plan }: Task): Promise<Answer> {
  try {
    return await pipeline[step](rowReader(layout)(plan) as unknown as InputRow[]);
  } catch (error) {
    if (error instanceof UserError) return { refusal: error.message };
    throw error;
  }
}
