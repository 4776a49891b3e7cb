import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { Store } from "../store/store.js";
import { beat, claim, giveUp, reclaimSilent, type Attempt } from "./attempts.js";
import { startDailyMonitoring } from "./daily-monitoring.js";
import { prepareQueue } from "./queue.js";
import { runInChild } from "./run-in-child.js";

const POLL_MS = 500;
const BEAT_MS = 500;
const RECLAIM_MS = 2_000;
const SCHEDULE_MS = 60_000;
const AFTER_FAILURE_MS = 3_000;

/** Does one part of a job at a time, until `stopped` resolves. Then it hands back what it has not finished. */
export async function work(store: Store, stopped: Promise<void>): Promise<void> {
  const stopper = new AbortController();
  const { signal } = stopper;
  void stopped.then(() => stopper.abort());
  const name = `${hostname()}:${process.pid}`;
  let isPrepared = false;

  await Promise.all([
    repeat(POLL_MS, signal, async () => {
      if (!isPrepared) await prepareQueue(store);
      isPrepared = true;
      for (let attempt; !signal.aborted && (attempt = await claim(store, name));)
        await supervise(store, attempt, signal);
    }),
    repeat(RECLAIM_MS, signal, () => reclaimSilent(store)),
    repeat(SCHEDULE_MS, signal, () => startDailyMonitoring(store)),
  ]);
}

async function supervise(store: Store, attempt: Attempt, stopping: AbortSignal): Promise<void> {
  if (stopping.aborted) return giveUp(store, attempt, { cause: "handedBack" });
  const child = runInChild(attempt, store.connection);
  const kill = (): void => child.kill();
  stopping.addEventListener("abort", kill);
  const ending = new AbortController();
  const beating = repeat(BEAT_MS, ending.signal, async () => {
    if (!(await beat(store, attempt, child.progress))) kill();
  });

  const setback = await child.ended;
  stopping.removeEventListener("abort", kill);
  ending.abort();
  await beating;
  await giveUp(store, attempt, stopping.aborted ? { cause: "handedBack" } : setback);
}

/** It waits before each turn, and outlives a failure, such as Postgres being away for a while. */
async function repeat(intervalMs: number, signal: AbortSignal, task: () => Promise<void>): Promise<void> {
  const pause = (ms: number): Promise<boolean> => sleep(ms, true, { signal }).catch(() => false);
  while (await pause(intervalMs)) {
    await task().catch((error: unknown) => {
      console.error(`The worker will try again after this: ${String(error).replace(/\s+/g, " ")}`);
      return pause(AFTER_FAILURE_MS);
    });
  }
}
