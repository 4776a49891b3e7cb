import type pg from "pg";
import { NewerDatabase, pendingMigrations } from "../store/migrate.js";
import { createPool } from "../store/pool.js";

const LOOK_MS = 2_000;
const ANSWER_SECONDS = 3;

export const READY = "ready";

/** Whether this server should be sent requests. It has a connection of its own, so that being busy is not being unready. */
export class Readiness {
  isStopping = false;
  /** A newer release has migrated the database since this one started. */
  isOutdated = false;
  private readonly sql: pg.Pool;
  private readonly timer = setInterval(() => void this.ofStore(), LOOK_MS).unref();
  private looking?: Promise<string>;

  constructor(connection: pg.ClientConfig) {
    this.sql = createPool(connection, { connections: 1, seconds: ANSWER_SECONDS });
  }

  /** `READY`, or why not. */
  async status(): Promise<string> {
    return this.isStopping ? "stopping" : this.ofStore();
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    await this.sql.end();
  }

  private ofStore(): Promise<string> {
    return (this.looking ??= this.look().finally(() => (this.looking = undefined)));
  }

  private async look(): Promise<string> {
    try {
      const pending = await pendingMigrations(this.sql);
      this.isOutdated = false;
      if (pending.length > 0) return "the store lacks this release's tables";
      const { rowCount } = await this.sql.query("SELECT WHERE current_setting('transaction_read_only')::boolean");
      return rowCount ? "the store is read-only" : READY;
    } catch (error) {
      if (!(error instanceof NewerDatabase)) return "the store does not answer";
      this.isOutdated = true;
      return "the store belongs to a newer release";
    }
  }
}
