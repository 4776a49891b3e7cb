import { connect } from "node:net";
import pg from "pg";
import { StatementTimeout } from "./faults.js";

export interface PoolLimits {
  connections?: number;
  /** For each statement, and for the wait for a connection. 0 is no limit. */
  seconds?: number;
}

/** The parts of pg's client that its types leave out. */
interface Internals {
  processID: number;
  secretKey: number;
  readyForQuery: boolean;
  getStartupConf(): object;
  query(...args: unknown[]): unknown;
}

const BaseClient = pg.Client as unknown as new (config: pg.ClientConfig) => Internals &
  Omit<pg.Client, "query" | "connect"> & {
    connect(): Promise<void>;
  };

const CONNECT_MS = 10_000;
const CANCEL_MS = 1_000;
const CANCEL_REQUEST = 80_877_102;

/** `connection` is read for each new one, because the embedded server's port changes if it is started again. */
export function createPool(connection: pg.ClientConfig, { connections = 10, seconds = 0 }: PoolLimits = {}): pg.Pool {
  class PoolClient extends Client {
    constructor() {
      super(connection, seconds);
    }
  }
  return new pg.Pool({
    Client: PoolClient as unknown as typeof pg.Client,
    max: connections,
    connectionTimeoutMillis: seconds * 1000,
  }).on("error", ignoreLostConnection);
}

/** Keeps nothing in its session that a pooler in transaction mode would lose or hand to someone else. */
class Client extends BaseClient {
  private isBehindPooler = false;
  private deadline?: NodeJS.Timeout;

  constructor(
    connection: pg.ClientConfig,
    private readonly seconds: number,
  ) {
    super({
      fallback_application_name: "telerisk",
      keepAlive: true,
      keepAliveInitialDelayMillis: 10_000,
      connectionTimeoutMillis: CONNECT_MS,
      ...connection,
    });
    this.on("error", ignoreLostConnection).on("end", () => clearTimeout(this.deadline));
  }

  /** Prisma writes and reads times without their offsets, so in any other zone they shift. PgBouncer carries both over. */
  override getStartupConf(): object {
    return { ...super.getStartupConf(), TimeZone: "UTC", DateStyle: "ISO" };
  }

  override async connect(done?: (error?: unknown) => void): Promise<void> {
    try {
      await super.connect();
      // A pooler makes up the process id that it greets us with.
      const { rows } = (await this.query("SELECT pg_backend_pid() AS pid")) as pg.QueryResult<{ pid: number }>;
      this.isBehindPooler = rows[0].pid !== this.processID;
    } catch (error) {
      this.connection.stream.destroy();
      return done?.(error);
    }
    done?.();
  }

  override query(statement: unknown, ...rest: unknown[]): unknown {
    if (this.seconds > 0)
      this.deadline = this.deadline?.refresh() ?? setTimeout(() => this.cancelIfBusy(), this.seconds * 1000).unref();
    // A named statement lives in one session, and the next transaction may get another.
    const mustLoseName = this.isBehindPooler && (statement as pg.QueryConfig).name;
    return super.query(mustLoseName ? { ...(statement as pg.QueryConfig), name: undefined } : statement, ...rest);
  }

  /** Not `statement_timeout`, which PgBouncer refuses at login, and which does nothing if the server has vanished. */
  private cancelIfBusy(): void {
    if (this.readyForQuery) return;
    const { stream } = this.connection;
    // A late answer must not free the connection, or the cancellation could hit its next user.
    stream.pause();
    const request = Buffer.alloc(16);
    [request.length, CANCEL_REQUEST, this.processID, this.secretKey].forEach((word, index) =>
      request.writeInt32BE(word, 4 * index),
    );
    const socket = this.host.startsWith("/")
      ? connect(`${this.host}/.s.PGSQL.${this.port}`)
      : connect(this.port, this.host);
    socket
      .setTimeout(CANCEL_MS, () => socket.destroy())
      .on("error", ignoreLostConnection)
      .on("close", () => stream.destroy(new StatementTimeout(this.seconds)))
      .resume()
      .write(request);
  }
}

/** A query on a lost connection fails by itself, and the pool replaces an idle one. */
function ignoreLostConnection(): void {}
