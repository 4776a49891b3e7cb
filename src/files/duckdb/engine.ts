import type { DuckDBDataChunk, DuckDBInstance, DuckDBTableFunction, DuckDBValue } from "@duckdb/node-api";
import { availableParallelism } from "node:os";
import { takeScratch, type Scratch } from "../scratch-folder.js";

const SETTINGS = {
  memory_limit: "1GB",
  // Files are read once, and the cache would grow to fill the limit.
  enable_external_file_cache: "false",
  // Each thread needs its own buffers, and more of them would not fit in the memory above.
  threads: String(Math.min(availableParallelism(), 4)),
  autoinstall_known_extensions: "false",
  autoload_known_extensions: "false",
};

/**
 * The process's one DuckDB. All open files share it, and so share one memory limit. It starts with the first `acquire`
 * and is gone after the last `release`.
 */
export class Engine {
  private static shared: Promise<Engine> | undefined;
  private static users = 0;

  private constructor(
    private readonly instance: DuckDBInstance,
    private readonly spill: Scratch,
  ) {}

  static async acquire(): Promise<Engine> {
    Engine.users++;
    try {
      return await (Engine.shared ??= Engine.start());
    } catch (error) {
      if (--Engine.users === 0) Engine.shared = undefined;
      throw error;
    }
  }

  static async use<T>(work: (engine: Engine) => Promise<T>): Promise<T> {
    const engine = await Engine.acquire();
    try {
      return await work(engine);
    } finally {
      engine.release();
    }
  }

  private static async start(): Promise<Engine> {
    const { DuckDBInstance } = await import("@duckdb/node-api");
    const spill = takeScratch();
    const instance = await DuckDBInstance.create(":memory:", {
      ...SETTINGS,
      temp_directory: spill.path,
    });
    const engine = new Engine(instance, spill);
    await engine.query("SET GLOBAL TimeZone = 'UTC'");
    return engine;
  }

  release(): void {
    if (--Engine.users > 0) return;
    Engine.shared = undefined;
    this.instance.closeSync();
    this.spill.release();
  }

  /** Runs a statement whose answer is small, and which may read from `table`. */
  async query<Row extends DuckDBValue[]>(sql: string, table?: DuckDBTableFunction): Promise<Row[]> {
    const connection = await this.instance.connect();
    try {
      if (table) connection.registerTableFunction(table);
      return (await (await connection.run(sql)).getRows()) as Row[];
    } catch (error) {
      throw asSystemError(error);
    } finally {
      connection.closeSync();
    }
  }

  async *chunks(sql: string): AsyncGenerator<DuckDBDataChunk> {
    const connection = await this.instance.connect();
    try {
      yield* await connection.stream(sql);
    } catch (error) {
      throw asSystemError(error);
    } finally {
      connection.closeSync();
    }
  }
}

function asSystemError(error: unknown): unknown {
  const isDiskFull = String(error).includes("No space left");
  // In the shape of Node's own errors, so that each caller explains it as it does those.
  return isDiskFull ? Object.assign(new Error(String(error)), { code: "ENOSPC", syscall: "write" }) : error;
}
