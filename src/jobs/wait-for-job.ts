import { setTimeout as sleep } from "node:timers/promises";
import type { Progress } from "../common/progress.js";
import type { Database } from "../store/store.js";
import { findJob } from "./find-jobs.js";
import { isOver, type Job } from "./job.js";

const POLL_MS = 200;

/** Gives the job once it is over, however it ended. */
export async function waitForJob(database: Database, job: Job, progress: Progress): Promise<Job> {
  while (!isOver(job)) {
    const { stage, done, total } = job.progress;
    progress(stage ?? (job.state === "queued" ? "Waiting for a worker" : "Working"), done, total);
    await sleep(POLL_MS);
    job = (await findJob(database, job.id))!;
  }
  return job;
}
