// Vitest's global set-up: one real Postgres for the whole run, in which each installation gets a database.
import { mkdtempSync, rmSync } from "node:fs";
import { getPriority, setPriority, tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { readSettings } from "../../src/common/settings.js";
import { NICENESS } from "../../src/jobs/run-in-child.js";
import { Lease } from "../../src/store/embedded/lease.js";

export default async function setUp(project) {
  // Jobs run at a low priority, and would starve beside tests at the usual one.
  setPriority(Math.max(getPriority(), NICENESS));
  const folder = mkdtempSync(join(tmpdir(), "telerisk-test-"));
  const lease = await Lease.take({ ...readSettings(), home: join(folder, "server") });
  const { user, password, host, port } = lease.connection;
  // Nothing here need survive a power cut. The tests of crashes start servers of their own.
  const client = new pg.Client(lease.connection);
  await client.connect();
  for (const statement of ["ALTER SYSTEM SET fsync = off", "SELECT pg_reload_conf()"]) await client.query(statement);
  await client.end();
  project.provide("postgres", { url: `postgres://${user}:${password}@${host}:${port}`, folder });
  return async () => {
    await lease.release();
    rmSync(folder, { recursive: true, force: true });
  };
}
