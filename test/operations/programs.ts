// Servers that a test starts on loopback, and that end with it. scripts/install-test-programs fetches the programs.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync, chmodSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import pg from "pg";
import { expect, onTestFinished } from "vitest";
import { Cluster, CLUSTER_USER, freePort } from "../../src/store/embedded/cluster.js";
import { eventually } from "../jobs/support.js";

export const PGBOUNCER = [...process.env.PATH.split(delimiter), "/usr/sbin"]
  .map((folder) => join(folder, "pgbouncer"))
  .find(existsSync);

export const NEWER_POSTGRES = ["/opt", join(homedir(), ".local/share")]
  .map((parent) => join(parent, "telerisk/test-programs/bin"))
  .find((folder) => existsSync(join(folder, "postgres")));

/** A Postgres that keeps its port, and that nothing but the test starts again. */
export async function ownPostgres(folder) {
  const cluster = new Cluster(folder, process.env.TELERISK_POSTGRES_BIN);
  await cluster.createIfAbsent();
  const port = await freePort();
  let child;
  const start = async () => {
    child = await cluster.startServer(port);
    await eventually(() => expect(cluster.server).toMatchObject({ pid: child.pid, isReady: true }));
  };
  /** With no checkpoint, so that the next start recovers from the log. */
  const crash = () => child.kill("SIGQUIT") && once(child, "exit");
  await start();
  onTestFinished(crash);
  return { url: `postgres://${CLUSTER_USER}:${cluster.password}@127.0.0.1:${port}/postgres`, start, crash };
}

/** In transaction mode, changing sessions as often as it can. Gives the URL to use instead. */
export async function behindPgbouncer(databaseUrl) {
  const url = new URL(databaseUrl);
  const [folder, port] = [mkdtempSync(join(tmpdir(), "telerisk-pgbouncer-")), await freePort()];
  const settings = [
    "[databases]",
    `* = host=${url.hostname} port=${url.port} user=${url.username} password=${url.password}`,
    "[pgbouncer]",
    ...["listen_addr = 127.0.0.1", `listen_port = ${port}`, "unix_socket_dir =", "auth_type = any"],
    ...["pool_mode = transaction", "default_pool_size = 5", "server_round_robin = 1"],
  ];
  writeFileSync(join(folder, "pgbouncer.ini"), settings.join("\n"));
  chmodSync(folder, 0o711);
  const asNobody = process.getuid() === 0 && { uid: 65_534, gid: 65_534 };
  const child = spawn(PGBOUNCER, [join(folder, "pgbouncer.ini")], { stdio: "ignore", ...asNobody });
  onTestFinished(() => void child.kill("SIGKILL"));
  url.port = port;
  await eventually(async () => {
    const client = new pg.Client(url.href);
    await client.connect().finally(() => client.end());
  }).finally(() => rmSync(folder, { recursive: true }));
  return url.href;
}
