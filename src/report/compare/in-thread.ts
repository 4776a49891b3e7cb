import { Piscina } from "piscina";
import { packageFile } from "../../common/package-file.js";
import type { TASKS } from "./worker.js";

type Tasks = typeof TASKS;

let pool: Piscina | undefined;

/** For sorting or solving over the whole book, which would hold a server's event loop. */
export function inThread<Name extends keyof Tasks>(
  name: Name,
  ...args: Parameters<Tasks[Name]>
): Promise<ReturnType<Tasks[Name]>> {
  const filename = packageFile("dist/report/compare/worker.js");
  pool ??= new Piscina({ filename, minThreads: 0, maxThreads: 1, idleTimeout: 1_000 });
  return pool.run({ name, args }) as Promise<ReturnType<Tasks[Name]>>;
}
