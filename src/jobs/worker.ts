import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { createLog, type Log } from "../common/log.js";
import { readSettings } from "../common/settings.js";
import { pendingMigrations } from "../store/migrate.js";
import type { Store } from "../store/store.js";
import { beat, claim, giveUp, reclaimSilent, type Attempt } from "./attempts.js";
import { dailyTasks } from "./daily-tasks.js";
import { prepareQueue } from "./queue.js";
import { runInChild } from "./run-in-child.js";

const POLL_MS = 500;
const BEAT_MS = 500;
const RECLAIM_MS = 2_000;
const SCHEDULE_MS = 60_000;
const AFTER_FAILURE_MS = 3_000;

/** Does one part of a job at a time, until `stopped` resolves. Then it hands back what it has not finished. */
export async function work(store: Store, stopped: Promise<void>, scheduleMs = SCHEDULE_MS): Promise<void> {
  const stopper = new AbortController();
  const { signal } = stopper;
  void stopped.then(() => stopper.abort());
  const log = createLog(readSettings().logLevel);
  const name = `${hostname()}:${process.pid}`;
  let isPrepared = false;

  // A newer release may migrate the database at any time, and from then on its workers do the work.
  const refuseNewerDatabase = (): Promise<unknown> => pendingMigrations(store.sql);
  const every = (intervalMs: number, task: (store: Store) => Promise<void>): Promise<void> =>
    repeat(intervalMs, signal, log, () => refuseNewerDatabase().then(() => task(store)));

  await Promise.all([
    every(POLL_MS, async () => {
      if (!isPrepared) await prepareQueue(store);
      isPrepared = true;
      for (let attempt; !signal.aborted && (attempt = await claim(store, name)); await refuseNewerDatabase())
        await supervise(store, attempt, signal, log.child({ jobId: attempt.jobId, kind: attempt.kind }));
    }),
    every(RECLAIM_MS, reclaimSilent),
    ...dailyTasks().map((task) => every(scheduleMs, task)),
  ]);
}

async function supervise(store: Store, attempt: Attempt, stopping: AbortSignal, log: Log): Promise<void> {
  if (stopping.aborted) return giveUp(store, attempt, { cause: "handedBack" });
  log.info("Began a part of a job.");
  const child = runInChild(attempt, store.connection);
  const kill = (): void => child.kill();
  stopping.addEventListener("abort", kill);
  const ending = new AbortController();
  const beating = repeat(BEAT_MS, ending.signal, log, async () => {
    if (!(await beat(store, attempt, child.progress))) kill();
  });

  const setback = await child.ended;
  stopping.removeEventListener("abort", kill);
  ending.abort();
  await beating;
  await giveUp(store, attempt, stopping.aborted ? { cause: "handedBack" } : setback);
}

/** It waits before each turn, and outlives a failure, such as Postgres being away for a while. */
async function repeat(intervalMs: number, signal: AbortSignal, log: Log, task: () => Promise<void>): Promise<void> {
  const pause = (ms: number): Promise<boolean> => sleep(ms, true, { signal }).catch(() => false);
  while (await pause(intervalMs)) {
    await task().catch((error: unknown) => {
      log.error({ err: error }, "The worker will try again.");
      return pause(AFTER_FAILURE_MS);
    });
  }
}
