import { AsyncLocalStorage } from "node:async_hooks";
import { PrismaPg } from "@prisma/adapter-pg";
import type pg from "pg";
import { DAY_MS } from "../common/calendar.js";
import { UserError } from "../common/errors.js";
import type { Settings } from "../common/settings.js";
import { Lease } from "./embedded/lease.js";
import { PrismaClient, type Prisma } from "./generated/client.js";
import { migrate } from "./migrate.js";
import { createPool, type PoolLimits } from "./pool.js";

/** Prisma for ordinary reads and writes, and plain SQL for bulk. */
export interface Database {
  prisma: Prisma.TransactionClient;
  sql: pg.Pool | pg.ClientBase;
}

/** Both halves share one connection, so what they write commits together. */
export interface Transaction extends Database {
  sql: pg.ClientBase;
}

// A transaction that Prisma times out loses its connection while our SQL goes on using it, so the time is out of reach.
const TRANSACTION_LIMITS = { maxWait: 60_000, timeout: 7 * DAY_MS };
const DEADLOCK_RETRIES = 5;

const starting = new AsyncLocalStorage<{ sql?: pg.ClientBase }>();
let transactions = 0;

export class Store implements Database {
  readonly sql: pg.Pool;
  readonly prisma: PrismaClient;
  /** The same database, with no limit on a statement's time. */
  readonly unlimited: Store;

  private constructor(
    /** For threads and programs that connect by themselves. */
    readonly connection: pg.ClientConfig,
    private readonly lease?: Lease,
    limited?: PoolLimits & { from: Store },
  ) {
    this.sql = createPool(connection, limited);
    this.prisma = new PrismaClient({ adapter: new PrismaPg(this.poolThatTellsOfConnections()) });
    this.unlimited = limited?.from ?? this;
  }

  /** Connects to `DATABASE_URL`, or else to the embedded Postgres, and brings its tables up to date unless told not to. */
  static async open(settings: Settings, { asItIs = false } = {}): Promise<Store> {
    const lease = settings.databaseUrl ? undefined : await Lease.take(settings);
    const store = new Store(lease?.connection ?? { connectionString: settings.databaseUrl }, lease);
    try {
      // Async, because the pool throws at once on a URL that it cannot read.
      const connect = async (): Promise<pg.PoolClient> => store.sql.connect();
      const client = await connect().catch((error: NodeJS.ErrnoException) => {
        throw new UserError(`Postgres cannot be reached (${error.message || error.code}); check DATABASE_URL.`);
      });
      try {
        if (!asItIs) await migrate(client);
      } finally {
        client.release();
      }
      return store;
    } catch (error) {
      await store.close();
      throw error;
    }
  }

  /** For a thread of a process that has the store open. */
  static through(connection: pg.ClientConfig): Store {
    return new Store(connection);
  }

  /** The same database through connections of its own. Close it before this store. */
  limitedTo(limits: PoolLimits): Store {
    return new Store(this.connection, undefined, { ...limits, from: this.unlimited });
  }

  /** `work` runs again if Postgres picks it as the victim of a deadlock. */
  async transaction<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    for (let attempt = 0; ; attempt++) {
      const begun: { sql?: pg.ClientBase } = {};
      transactions++;
      try {
        return await starting.run(begun, async () =>
          this.prisma.$transaction((prisma) => work({ prisma, sql: begun.sql! }), TRANSACTION_LIMITS),
        );
      } catch (error) {
        if (attempt === DEADLOCK_RETRIES || !/deadlock/i.test(String(error))) throw error;
      } finally {
        // While it is on, Node 20 calls a hook for every promise in the process.
        if (--transactions === 0) starting.disable();
      }
    }
  }

  async close(): Promise<void> {
    await this.prisma.$disconnect();
    await this.sql.end();
    await this.lease?.release();
  }

  /** For a process that is about to exit with work under way, which Postgres will roll back. */
  async abandon(): Promise<void> {
    await this.lease?.release();
  }

  /** Prisma has no COPY and hides a transaction's connection, so we note the one that it takes from the pool. */
  private poolThatTellsOfConnections(): pg.Pool {
    const { sql } = this;
    return Object.assign(Object.create(sql) as pg.Pool, {
      query: sql.query.bind(sql),
      async connect(): Promise<pg.PoolClient> {
        const begun = starting.getStore();
        const client = await sql.connect();
        if (begun) begun.sql ??= client;
        return client;
      },
    });
  }
}
