// The life of one attempt at a part: it is claimed, kept by heartbeats, and then finished or given up.
import { randomUUID } from "node:crypto";
import type { IdRange } from "../fleet/find-vehicles.js";
import type { Store, Transaction } from "../store/store.js";
import { endJob, lockJob } from "./end-job.js";
import { isOver, type Job, type JobKind, type JobOptions } from "./job.js";
import { dequeue, putBack, takeNext } from "./queue.js";

export interface Attempt<Kind extends JobKind = JobKind> {
  jobId: number;
  partId: string;
  lease: string;
  kind: Kind;
  options: JobOptions[Kind];
  requestedBy: string;
  ids: IdRange;
}

type Held = Pick<Attempt, "jobId" | "partId" | "lease">;

/** Why an attempt ended unfinished. A refusal is a `UserError`, which trying again would not mend. */
export type Setback = { cause: "handedBack" | "crashed" | "silent" } | { cause: "refused"; message: string };

const SILENCE_SECONDS = 20;
const MOST_ATTEMPTS = 3;
const LAST_WORDS = {
  crashed: `The job failed ${MOST_ATTEMPTS} times; the worker's log has the cause.`,
  silent: `The job was tried ${MOST_ATTEMPTS} times, and its worker stopped answering; check that it has enough memory.`,
};

/** Else a process that stalls in a transaction would keep its locks from whoever takes over. */
export function briefTransaction<Result>(
  store: Store,
  work: (transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  return store.transaction(async (transaction) => {
    await transaction.sql.query(`SET LOCAL idle_in_transaction_session_timeout = '${SILENCE_SECONDS}s'`);
    return work(transaction);
  });
}

export async function claim(store: Store, worker: string): Promise<Attempt | null> {
  for (;;) {
    const claimed = await briefTransaction(store, async (transaction) => {
      const partId = await takeNext(transaction);
      return partId === undefined ? null : begin(transaction, partId, worker);
    });
    if (claimed !== "dropped") return claimed;
  }
}

async function begin(transaction: Transaction, partId: string, worker: string): Promise<Attempt | "dropped"> {
  const { prisma, sql } = transaction;
  const part = await prisma.jobPart.findUnique({ where: { id: partId }, include: { job: true } });
  const locked = part && (await lockJob(transaction, part.jobId));
  if (!locked || isOver(locked)) return dequeue(transaction, [partId]).then(() => "dropped");

  const lease = randomUUID();
  await sql.query(
    "UPDATE job_parts SET lease = $2, worker = $3, heartbeat_at = now(), attempts = attempts + 1 WHERE id = $1",
    [partId, lease, worker],
  );
  await sql.query("UPDATE jobs SET state = 'running', started_at = coalesce(started_at, now()) WHERE id = $1", [
    part.jobId,
  ]);
  const { jobId, afterId, lastId, job } = part;
  const options = job.options as Attempt["options"];
  return {
    jobId,
    partId,
    lease,
    kind: job.kind,
    options,
    requestedBy: job.requestedBy,
    ids: { after: afterId, last: lastId },
  };
}

/** False once the lease is lost. Only Postgres's clock is used, so the machines' need not agree. */
export async function beat({ sql }: Store, { lease }: Held, progress?: Job["progress"]): Promise<boolean> {
  const { rowCount } = await sql.query(
    `UPDATE job_parts SET heartbeat_at = now(), stage = coalesce($2, stage), done = coalesce($3, done), total = coalesce($4, total)
     WHERE lease = $1`,
    [lease, progress?.stage, progress?.done, progress?.total],
  );
  return rowCount === 1;
}

/** False if the lease is lost. The last part to finish ends the job, with what `combine` makes of all their results. */
export async function finish<Result extends object>(
  transaction: Transaction,
  { jobId, partId, lease }: Held,
  result: Result,
  combine: (results: Result[]) => Result,
): Promise<boolean> {
  await lockJob(transaction, jobId);
  const { rowCount } = await transaction.sql.query(
    "UPDATE job_parts SET lease = NULL, result = $2, stage = NULL, done = total WHERE lease = $1",
    [lease, result],
  );
  if (rowCount === 0) return false;
  await dequeue(transaction, [partId]);
  const parts = await transaction.prisma.jobPart.findMany({ where: { jobId }, select: { result: true } });
  const results = parts.map(({ result }) => result as Result | null);
  if (results.every((result) => result !== null))
    await endJob(transaction, jobId, { state: "succeeded", result: combine(results) });
  return true;
}

/** Queues the part again, or fails its job. It does nothing if the lease has ended already. */
export function giveUp(store: Store, { jobId, partId, lease }: Held, setback: Setback): Promise<void> {
  return briefTransaction(store, async (transaction) => {
    const { job, jobPart } = transaction.prisma;
    await lockJob(transaction, jobId);
    const part = await jobPart.findUnique({ where: { lease } });
    if (!part) return;
    if (setback.cause === "refused") return endJob(transaction, jobId, { state: "failed", error: setback.message });
    if (setback.cause !== "handedBack" && part.attempts >= MOST_ATTEMPTS)
      return endJob(transaction, jobId, { state: "failed", error: LAST_WORDS[setback.cause] });

    const attempts = setback.cause === "handedBack" ? part.attempts - 1 : part.attempts;
    await jobPart.update({ where: { lease }, data: { lease: null, attempts, stage: null, done: 0 } });
    await putBack(transaction, partId);
    await job.updateMany({ where: { id: jobId, parts: { every: { lease: null } } }, data: { state: "queued" } });
  });
}

export async function reclaimSilent(store: Store): Promise<void> {
  const { rows } = await store.sql.query<Held>(
    `SELECT job_id AS "jobId", id AS "partId", lease FROM job_parts
     WHERE lease IS NOT NULL AND heartbeat_at < now() - make_interval(secs => $1)`,
    [SILENCE_SECONDS],
  );
  for (const held of rows) await giveUp(store, held, { cause: "silent" });
}
