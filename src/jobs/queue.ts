// All that we ask of pg-boss. Each call joins the caller's transaction, so the queue and our records always agree.
import type PgBoss from "pg-boss";
import type { Database, Store, Transaction } from "../store/store.js";

const QUEUE = "telerisk";
// We count attempts ourselves, since pg-boss would also count a part that was handed back.
const RETRIES = { retryLimit: 2 ** 31 - 1, retryDelay: 2 };

/** On our own connections, which follow the embedded Postgres to a new port. */
async function bossOn({ sql }: Database, onFailure?: (error: unknown) => void): Promise<PgBoss> {
  const { default: Boss } = await import("pg-boss");
  const executeSql = (text: string, values: unknown[]): Promise<{ rows: unknown[] }> =>
    sql.query(text, values).catch((error: unknown) => {
      onFailure?.(error);
      throw error;
    });
  // Its upkeep expires work by age alone and archives what has ended; we have heartbeats, and delete instead.
  return new Boss({ db: { executeSql }, supervise: false, schedule: false });
}

/** Makes pg-boss's tables, unless they are there. */
export async function prepareQueue(store: Store): Promise<void> {
  const boss = await bossOn(store);
  await boss.start();
  await boss.createQueue(QUEUE);
}

export async function enqueue(transaction: Transaction, partIds: readonly string[]): Promise<void> {
  await (await bossOn(transaction)).insert(partIds.map((id) => ({ id, name: QUEUE, ...RETRIES })));
}

/** The part that has waited longest, which no one else is then given. */
export async function takeNext(transaction: Transaction): Promise<string | undefined> {
  // pg-boss takes any failure here for an empty queue, which would leave a worker idle without a word.
  const failures: unknown[] = [];
  const parts = await (await bossOn(transaction, (error) => failures.push(error))).fetch(QUEUE);
  if (failures.length > 0) throw failures[0];
  return parts.at(0)?.id;
}

export async function putBack(transaction: Transaction, partId: string): Promise<void> {
  await (await bossOn(transaction)).fail(QUEUE, partId);
}

export async function dequeue(transaction: Transaction, partIds: string[]): Promise<void> {
  if (partIds.length > 0) await (await bossOn(transaction)).deleteJob(QUEUE, partIds);
}
