import { expect, onTestFinished, vi } from "vitest";
import { findJob } from "../../src/jobs/find-jobs.js";
import { startJob } from "../../src/jobs/start-job.js";

export const eventually = (check) => vi.waitFor(check, { timeout: 40_000, interval: 50 });

/** Closed when the test ends. */
export async function open(opening) {
  const site = await opening;
  onTestFinished(() => site.close());
  return site;
}

export async function queue(site, kind, options = {}) {
  return (await startJob(await site.store(), kind, options, "tester")).id;
}

/** The job, once it looks like this. */
export function jobLike(site, id, expected) {
  return eventually(async () => {
    const job = await findJob(await site.store(), id);
    expect(job).toMatchObject(expected);
    return job;
  });
}

export async function countOf(site, rows) {
  return (await site.sql(`SELECT count(*)::int AS count FROM ${rows}`))[0].count;
}

/** Makes whoever writes to a table wait, so that a test can catch work under way without racing it. */
export async function holdWrites(site, table) {
  const client = await (await site.store()).sql.connect();
  await client.query(`BEGIN; LOCK TABLE ${table} IN SHARE MODE`);
  let released;
  const release = () => (released ??= client.query("COMMIT").finally(() => client.release()));
  onTestFinished(release);
  /** The waiting connections, once there are so many. */
  const writers = (count) =>
    eventually(async () => {
      const rows = await site.sql(
        `SELECT pid FROM pg_locks JOIN pg_stat_activity USING (pid)
         WHERE datname = current_database() AND relation = $1::regclass AND NOT granted`,
        [table],
      );
      expect(rows).toHaveLength(count);
      return rows.map(({ pid }) => pid);
    });
  return { release, writers };
}

export function disconnected(site, pid) {
  return eventually(async () => expect(await countOf(site, `pg_stat_activity WHERE pid = ${pid}`)).toBe(0));
}

/** Stands in for the wait after which a worker counts as dead. */
export function ageHeartbeats(site) {
  return site.sql("UPDATE job_parts SET heartbeat_at = heartbeat_at - interval '21 seconds'");
}
