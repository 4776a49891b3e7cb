import { createHash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import type pg from "pg";
import { UserError } from "../common/errors.js";
import { packageFile } from "../common/package-file.js";
import { OLDEST_MAJOR } from "./embedded/programs.js";
import { AdvisoryLock } from "./locks.js";

// Read once: after an upgrade in place, the folder is newer than the code that is running.
const SHIPPED = readdirSync(packageFile("migrations"))
  .filter((name) => /^\d/.test(name))
  .sort();

export class NewerDatabase extends UserError {}

// Prisma's own ledger, so that `prisma migrate status` understands the database.
const CREATE_LEDGER = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz, migration_name varchar(255) NOT NULL,
  logs text, rolled_back_at timestamptz, started_at timestamptz NOT NULL DEFAULT now(),
  applied_steps_count integer NOT NULL DEFAULT 0)`;

/** Applies what the database lacks from `migrations/`, all or nothing. Prisma's command would download an engine. */
export async function migrate(client: pg.ClientBase): Promise<void> {
  if ((await pendingMigrations(client)).length === 0) return;
  await refuseUnfitServer(client);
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
    // If the connection is lost, this fails too, and must not hide why.
    await client.query("ROLLBACK").catch(() => undefined);
    throw error;
  }
}

/** What the database lacks. It refuses one that a newer release has migrated. */
export async function pendingMigrations(sql: pg.Pool | pg.ClientBase): Promise<string[]> {
  const { rows } = (await hasLedger(sql))
    ? await sql.query<{ name: string }>(
        "SELECT migration_name AS name FROM _prisma_migrations WHERE rolled_back_at IS NULL",
      )
    : { rows: [] };
  const applied = rows.map(({ name }) => name);
  const unknown = applied.find((name) => !SHIPPED.includes(name));
  if (unknown) {
    throw new NewerDatabase(
      `The database has the migration ${unknown}, from a newer telerisk or another program; upgrade, or use another database.`,
    );
  }
  return SHIPPED.filter((name) => !applied.includes(name));
}

export async function hasLedger(sql: pg.Pool | pg.ClientBase): Promise<boolean> {
  return (await sql.query("SELECT WHERE to_regclass('_prisma_migrations') IS NOT NULL")).rowCount === 1;
}

export async function serverMajor(sql: pg.Pool | pg.ClientBase): Promise<number> {
  const { rows } = await sql.query<{ major: number }>(
    "SELECT current_setting('server_version_num')::int / 10000 AS major",
  );
  return rows[0].major;
}

async function refuseUnfitServer(client: pg.ClientBase): Promise<void> {
  const major = await serverMajor(client);
  if (major < OLDEST_MAJOR) throw new UserError(`DATABASE_URL names Postgres ${major}; use ${OLDEST_MAJOR} or later.`);
  if ((await client.query("SELECT WHERE current_setting('server_encoding') = 'UTF8'")).rowCount === 0)
    throw new UserError("The database cannot hold every name; make one with ENCODING 'UTF8'.");
}
