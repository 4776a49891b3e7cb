import { AsyncLocalStorage } from "node:async_hooks";
import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { UserError } from "../common/errors.js";
import type { Settings } from "../common/settings.js";
import { Lease } from "./embedded/lease.js";
import { PrismaClient, type Prisma } from "./generated/client.js";
import { migrate } from "./migrate.js";

/** Prisma for ordinary reads and writes, and plain SQL for bulk. */
export interface Database {
  prisma: Prisma.TransactionClient;
  sql: pg.Pool | pg.ClientBase;
}

/** Both halves share one connection, so what they write commits together. */
export interface Transaction extends Database {
  sql: pg.ClientBase;
}

const CONNECTIONS = 10;
const TRANSACTION_LIMITS = { maxWait: 60_000, timeout: 3_600_000 };
const DEADLOCK_RETRIES = 5;

export class Store implements Database {
  readonly sql: pg.Pool;
  readonly prisma: PrismaClient;
  private readonly starting = new AsyncLocalStorage<{ sql?: pg.ClientBase }>();

  private constructor(
    /** For threads and programs that connect by themselves. */
    readonly connection: pg.ClientConfig,
    private readonly lease?: Lease,
  ) {
    // Read on each new connection, because the embedded server's port changes if it is started again.
    class Client extends pg.Client {
      constructor() {
        super({ ...connection, connectionTimeoutMillis: 10_000 });
        this.on("error", ignoreLostConnection);
      }
    }
    this.sql = new pg.Pool({ Client, max: CONNECTIONS }).on("error", ignoreLostConnection);
    this.prisma = new PrismaClient({ adapter: new PrismaPg(this.poolThatTellsOfConnections()) });
  }

  /** Connects to `DATABASE_URL`, or else to the embedded Postgres, and brings its tables up to date. */
  static async open(settings: Settings): Promise<Store> {
    const lease = settings.databaseUrl ? undefined : await Lease.take(settings);
    const store = new Store(lease?.connection ?? { connectionString: settings.databaseUrl }, lease);
    try {
      // Async, because the pool throws at once on a URL that it cannot read.
      const connect = async (): Promise<pg.PoolClient> => store.sql.connect();
      const client = await connect().catch((error: NodeJS.ErrnoException) => {
        throw new UserError(`Postgres cannot be reached (${error.message || error.code}); check DATABASE_URL.`);
      });
      await migrate(client).finally(() => client.release());
      return store;
    } catch (error) {
      await store.close();
      throw error;
    }
  }

  /** `work` runs again if Postgres picks it as the victim of a deadlock. */
  async transaction<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    for (let attempt = 0; ; attempt++) {
      const begun: { sql?: pg.ClientBase } = {};
      try {
        return await this.starting.run(begun, async () =>
          this.prisma.$transaction((prisma) => work({ prisma, sql: begun.sql! }), TRANSACTION_LIMITS),
        );
      } catch (error) {
        if (attempt === DEADLOCK_RETRIES || !/deadlock/i.test(String(error))) throw error;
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
    const { sql, starting } = this;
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

/** A query on a lost connection fails by itself, and the pool replaces an idle one. */
function ignoreLostConnection(): void {}
