import { availableParallelism } from "node:os";
import type { Piscina } from "piscina";
import { packageFile } from "../../common/package-file.js";
import type { ExplainTask } from "./worker.js";

const THREADS = Math.min(8, availableParallelism());
const IDLE_MS = 60_000;

/** One for the process. Its threads do not keep the process alive while they are idle. */
let pool: Promise<Piscina> | undefined;

async function startPool(): Promise<Piscina> {
  const { Piscina } = await import("piscina");
  const filename = packageFile("dist/learn/shap/worker.js");
  return new Piscina({ filename, minThreads: 0, maxThreads: THREADS, idleTimeout: IDLE_MS });
}

export async function explainInThreads({ id, model, rows, count }: ExplainTask): Promise<Float64Array> {
  const threads = await (pool ??= startPool());
  const values = new Float64Array(count * model.width);
  const each = Math.ceil(count / THREADS);
  const explainFrom = async (start: number): Promise<void> => {
    const size = Math.min(each, count - start);
    const task = { id, model, rows: rows.slice(start * model.width, (start + size) * model.width), count: size };
    values.set((await threads.run(task)) as Float64Array, start * model.width);
  };
  await Promise.all(Array.from({ length: Math.ceil(count / each) }, (_, part) => explainFrom(part * each)));
  return values;
}
