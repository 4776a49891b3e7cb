import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, open, rename, rm, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { text } from "node:stream/consumers";
import { UserError } from "../common/errors.js";
import { connectionUrl } from "./connection-url.js";
import { findClientProgram } from "./embedded/programs.js";
import { hasLedger, migrate, serverMajor } from "./migrate.js";
import type { Store } from "./store.js";

/** What a URL may hold for Prisma or pg, and Postgres's own programs refuse. */
const FOREIGN_PARAMETERS = ["schema", "pgbouncer", "connection_limit", "pool_timeout", "ssl", "uselibpqcompat"];
const PORTABLE = ["--no-owner", "--no-privileges", "--no-password"];

/** One moment of the whole database, while others go on writing. The file appears whole or not at all. Gives its size. */
export async function backUp(store: Store, path: string, programs: string | undefined): Promise<number> {
  if (!(await hasLedger(store.sql)))
    throw new UserError("There is nothing of telerisk's in this database; check TELERISK_HOME or DATABASE_URL.");
  const dump = findClientProgram("pg_dump", programs, await serverMajor(store.sql));
  await mkdir(dirname(path), { recursive: true });
  const aside = `${path}.${process.pid}.partial`;
  const file = await open(aside, "wx", 0o600);
  try {
    const failure = await run(dump, store, ["--format=custom", `--file=${aside}`]);
    if (failure) throw new UserError(`The backup failed (${failure}); no file was written.`);
    await rename(aside, path);
    return (await file.stat()).size;
  } finally {
    await file.close();
    await rm(aside, { force: true });
  }
}

/** Into an empty database, all or nothing. A backup by an older release is then migrated. */
export async function restore(store: Store, path: string, programs: string | undefined): Promise<void> {
  await stat(path);
  const { rowCount } = await store.sql.query("SELECT FROM pg_tables WHERE schemaname IN (current_schema(), 'pgboss')");
  if (rowCount) {
    throw new UserError(
      "This database has tables already, and a restore replaces nothing; name a new TELERISK_HOME, or an empty database in DATABASE_URL.",
    );
  }
  const program = findClientProgram("pg_restore", programs, await serverMajor(store.sql));
  const failure = await run(program, store, ["--single-transaction", "--", path]);
  if (failure)
    throw new UserError(
      `Nothing was restored (${failure}); give a whole file from "telerisk backup" of this Postgres version or an older one.`,
    );
  if (!(await hasLedger(store.sql)))
    throw new UserError(`${path} held another program's database; restore telerisk's backup into a new one.`);
  const client = await store.sql.connect();
  await migrate(client).finally(() => client.release());
  // A dump holds no statistics, without which the first queries are planned blindly.
  await store.sql.query("ANALYZE");
}

/** Gives the program's complaint, if it fails. */
async function run(program: string, { connection }: Store, args: string[]): Promise<string | undefined> {
  const url = new URL(connectionUrl(connection));
  // In the environment, because anyone on the machine can read a command line.
  const password = url.searchParams.get("password") ?? decodeURIComponent(url.password);
  url.password = "";
  for (const name of [...FOREIGN_PARAMETERS, "password"]) url.searchParams.delete(name);
  if (url.searchParams.get("sslmode") === "no-verify") url.searchParams.set("sslmode", "require");

  const child = spawn(program, [`--dbname=${url.href.replaceAll("+", "%20")}`, ...PORTABLE, ...args], {
    env: { ...process.env, LC_ALL: "C", ...(password && { PGPASSWORD: password }) },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const [complaint] = await Promise.all([text(child.stderr), once(child, "close")]);
  if (child.exitCode === 0) return undefined;
  return /error: (.*)/.exec(complaint)?.[1] ?? `${program} was stopped`;
}
