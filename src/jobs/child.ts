// The program of the process that makes one attempt. Training holds the event loop, and ONNX Runtime needs a main thread.
import { Worker } from "node:worker_threads";
import { UserError } from "../common/errors.js";
import { createLog } from "../common/log.js";
import type { Progress } from "../common/progress.js";
import { readSettings } from "../common/settings.js";
import type { Order, Word } from "./run-in-child.js";

const PROGRESS_MS = 100;

// Ctrl-C and service managers signal the whole group, but it is for the worker to stop us and hand the part back.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.on(signal, () => undefined);
new Worker(new URL("watchdog.js", import.meta.url), { workerData: Number(process.argv[2]) }).unref();
process.once("message", (order: Order) => void obey(order));

async function obey({ attempt, databaseUrl }: Order): Promise<void> {
  const [{ Store }, { perform }, { LeaseLost }] = await Promise.all([
    import("../store/store.js"),
    import("./perform.js"),
    import("./fenced-store.js"),
  ]);
  // Outside the `try`, because a store that is out of reach is worth another attempt.
  const store = await Store.open(readSettings({ DATABASE_URL: databaseUrl }));
  try {
    await perform(store, attempt, throttledProgress());
  } catch (error) {
    if (error instanceof UserError) await tell({ refusal: error.message });
    else if (!(error instanceof LeaseLost))
      createLog(readSettings().logLevel).error({ err: error, jobId: attempt.jobId }, "A part of a job failed.");
  }
  await store.close();
  process.exit();
}

function tell(word: Word): Promise<unknown> {
  return new Promise((resolve) => process.send!(word, resolve));
}

function throttledProgress(): Progress {
  let last = { stage: "", at: 0 };
  return (stage, done, total) => {
    if (stage === last.stage && performance.now() < last.at + PROGRESS_MS) return;
    last = { stage, at: performance.now() };
    void tell({ progress: { stage, done, total } });
  };
}
