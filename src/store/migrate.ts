import { createHash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import type pg from "pg";
import { UserError } from "../common/errors.js";
import { packageFile } from "../common/package-file.js";
import { AdvisoryLock } from "./locks.js";

// Prisma's own ledger, so that `prisma migrate status` understands the database.
const CREATE_LEDGER = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz, migration_name varchar(255) NOT NULL,
  logs text, rolled_back_at timestamptz, started_at timestamptz NOT NULL DEFAULT now(),
  applied_steps_count integer NOT NULL DEFAULT 0)`;

/** Applies what the database lacks from `migrations/`, all or nothing. Prisma's command would download an engine. */
export async function migrate(client: pg.ClientBase): Promise<void> {
  if ((await pendingMigrations(client)).length === 0) return;
  await client.query("BEGIN");
  try {
    await client.query("SELECT pg_advisory_xact_lock($1)", [AdvisoryLock.Migration]);
    await client.query(CREATE_LEDGER);
    for (const name of await pendingMigrations(client)) {
      const script = readFileSync(packageFile(`migrations/${name}/migration.sql`), "utf8");
      await client.query(script);
      await client.query(
        `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
         VALUES ($1, $2, $3, now(), 1)`,
        [randomUUID(), createHash("sha256").update(script).digest("hex"), name],
      );
    }
    await client.query("COMMIT");
  } catch (error) {
    await client.query("ROLLBACK");
    throw error;
  }
}

async function pendingMigrations(client: pg.ClientBase): Promise<string[]> {
  const shipped = readdirSync(packageFile("migrations")).filter((name) => /^\d/.test(name));
  const ledger = await client.query("SELECT WHERE to_regclass('_prisma_migrations') IS NOT NULL");
  const { rows } = ledger.rowCount
    ? await client.query<{ name: string }>("SELECT migration_name AS name FROM _prisma_migrations")
    : { rows: [] };
  const applied = rows.map(({ name }) => name);
  const unknown = applied.find((name) => !shipped.includes(name));
  if (unknown) {
    throw new UserError(
      `The database has the migration ${unknown}, from a newer telerisk or another program; upgrade, or use another database.`,
    );
  }
  return shipped.filter((name) => !applied.includes(name)).sort();
}
