import { Problem, ProblemCode } from "../common/problem.js";
import type { Store, Transaction } from "../store/store.js";
import { findJob } from "./find-jobs.js";
import { isOver, type Job, type JobState } from "./job.js";
import { dequeue } from "./queue.js";

/** Every change to a job or to who holds its parts starts here. Gives its state, unless it is gone. */
export async function lockJob({ sql }: Transaction, id: number): Promise<{ state: JobState } | undefined> {
  return (await sql.query<{ state: JobState }>("SELECT state FROM jobs WHERE id = $1 FOR NO KEY UPDATE", [id])).rows[0];
}

/** For a job that is locked. Its running parts lose their leases; waiting ones are dropped when their turn comes. */
export async function endJob(
  transaction: Transaction,
  id: number,
  ending: { state: "succeeded"; result: object } | { state: "failed"; error: string } | { state: "cancelled" },
): Promise<void> {
  const { job, jobPart } = transaction.prisma;
  const running = await jobPart.updateManyAndReturn({
    where: { jobId: id, lease: { not: null } },
    data: { lease: null },
  });
  await dequeue(
    transaction,
    running.map((part) => part.id),
  );
  await job.update({ where: { id }, data: { ...ending, finishedAt: new Date() } });
}

export function noSuchJob(): Problem {
  return new Problem(ProblemCode.NOT_FOUND, "There is no job with that id; the list of jobs has them all.");
}

/** Once this returns, the job writes nothing more. Cancelling it again changes nothing. */
export function cancelJob(store: Store, id: string): Promise<Job | Problem> {
  return store.transaction(async (transaction) => {
    const job = await findJob(transaction, id);
    const locked = job && (await lockJob(transaction, job.id));
    if (!locked) return noSuchJob();
    if (!isOver(locked)) await endJob(transaction, job.id, { state: "cancelled" });
    else if (locked.state !== "cancelled")
      return new Problem(ProblemCode.CONFLICT, `Job ${job.id} has already ${locked.state}, so it cannot be cancelled.`);
    return (await findJob(transaction, id))!;
  });
}
