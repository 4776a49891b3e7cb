import type { ChildProcess } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { UserError } from "../../common/errors.js";
import type { Settings } from "../../common/settings.js";
import { AdvisoryLock } from "../locks.js";
import { Cluster, CLUSTER_USER } from "./cluster.js";

const POLL_MS = 10;
const RETRY_START_MS = 250;
/** How long starts may keep failing. One that is under way, as in crash recovery, is waited for. */
const GIVE_UP_MS = 60_000;

/**
 * A share in the embedded Postgres. The first command to arrive starts the server, each holds a shared lock while it
 * runs, and the one that wins the exclusive lock on leaving stops it.
 */
export class Lease {
  /** Its port changes if the server has to be started again. */
  readonly connection: pg.ClientConfig;
  private holder: pg.Client | undefined;
  private isReleased = false;

  private constructor(private readonly cluster: Cluster) {
    this.connection = {
      host: "127.0.0.1",
      user: CLUSTER_USER,
      password: cluster.password,
      database: "postgres",
      ssl: false,
    };
  }

  static async take({ home, postgresPrograms }: Settings): Promise<Lease> {
    const cluster = new Cluster(join(home, "postgres"), postgresPrograms);
    await cluster.createIfAbsent();
    const lease = new Lease(cluster);
    await lease.join();
    return lease;
  }

  async release(): Promise<void> {
    this.isReleased = true;
    const { holder, cluster } = this;
    if (!holder) return;
    try {
      await holder.query("SELECT pg_advisory_unlock_shared($1)", [AdvisoryLock.EmbeddedServer]);
      const pid = (await tryLock(holder, "pg_try_advisory_lock")) && cluster.server?.pid;
      if (!pid) return;
      process.kill(pid, "SIGINT");
      const deadline = Date.now() + GIVE_UP_MS;
      while (cluster.server?.pid === pid && Date.now() < deadline) await sleep(POLL_MS);
    } catch {
      // The server has died, so there is nothing to stop.
    } finally {
      await holder.end();
    }
  }

  private async join(): Promise<void> {
    const deadline = Date.now() + GIVE_UP_MS;
    let started: ChildProcess | undefined;
    let nextStart = 0;
    while (!this.isReleased && !(await this.tryToHold())) {
      const isStarting = started?.exitCode === null && started.signalCode === null;
      if (!isStarting && Date.now() >= nextStart) {
        if (Date.now() > deadline)
          throw new UserError(`The embedded Postgres will not start (${this.cluster.lastLogLine}).`);
        started = await this.cluster.startServer();
        nextStart = Date.now() + RETRY_START_MS;
      }
      await sleep(POLL_MS);
    }
  }

  private async tryToHold(): Promise<boolean> {
    const server = this.cluster.server;
    if (!server?.isReady) return false;
    const client = new pg.Client({ ...this.connection, port: server.port, connectionTimeoutMillis: 5_000 });
    client.on("error", () => this.rejoinAfterLosing(client));
    try {
      await client.connect();
      // A server that is being stopped says so before it frees the stopper's lock.
      if ((await tryLock(client, "pg_try_advisory_lock_shared")) && this.cluster.server?.isReady) {
        this.connection.port = server.port;
        this.holder = client;
        if (this.isReleased) await this.release();
        return true;
      }
    } catch {
      // The record was left by a server that is gone or going.
    }
    await client.end();
    return false;
  }

  private rejoinAfterLosing(client: pg.Client): void {
    if (client !== this.holder || this.isReleased) return;
    this.holder = undefined;
    // If this fails, so does every query, and those report it.
    this.join().catch(() => undefined);
  }
}

async function tryLock(
  client: pg.Client,
  how: "pg_try_advisory_lock" | "pg_try_advisory_lock_shared",
): Promise<boolean> {
  const { rows } = await client.query<{ won: boolean }>(`SELECT ${how}($1) AS won`, [AdvisoryLock.EmbeddedServer]);
  return rows[0].won;
}
