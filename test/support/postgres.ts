// Vitest's global set-up: one real Postgres for the whole run, in which each installation gets a database.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readSettings } from "../../src/common/settings.js";
import { Lease } from "../../src/store/embedded/lease.js";

export default async function setUp(project) {
  const folder = mkdtempSync(join(tmpdir(), "telerisk-test-"));
  const lease = await Lease.take({ ...readSettings(), home: join(folder, "server") });
  const { user, password, host, port } = lease.connection;
  project.provide("postgres", { url: `postgres://${user}:${password}@${host}:${port}`, folder });
  return async () => {
    await lease.release();
    rmSync(folder, { recursive: true, force: true });
  };
}
