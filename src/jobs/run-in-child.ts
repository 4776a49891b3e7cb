import { fork } from "node:child_process";
import { setPriority } from "node:os";
import type pg from "pg";
import { packageFile } from "../common/package-file.js";
import { connectionUrl } from "../store/connection-url.js";
import type { Attempt, Setback } from "./attempts.js";
import type { Job } from "./job.js";

/** From the worker to its child. */
export interface Order {
  attempt: Attempt;
  databaseUrl: string;
}

/** From the child to its worker. */
export interface Word {
  progress?: Job["progress"];
  refusal?: string;
}

export interface Child {
  readonly progress?: Job["progress"];
  /** Why the part is unfinished, if it is: only the store knows whether it is. */
  ended: Promise<Setback>;
  kill(): void;
}

/** Below the server's, so that requests come first. */
export const NICENESS = 5;

export function runInChild(attempt: Attempt, connection: pg.ClientConfig): Child {
  const child = fork(packageFile("dist/jobs/child.js"), [String(process.pid)], {
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  const heard: Word = {};
  child.on("message", (word: Word) => Object.assign(heard, word));
  const gone = new Promise((resolve) => child.on("close", resolve).on("error", resolve));
  child.once("spawn", () => {
    // In a message, because anyone on the machine can read a command line.
    child.send({ attempt, databaseUrl: connectionUrl(connection) } satisfies Order, () => undefined);
    try {
      setPriority(child.pid!, NICENESS);
    } catch {
      // The worker's own priority is lower still.
    }
  });
  return {
    get progress() {
      return heard.progress;
    },
    ended: gone.then(() => (heard.refusal ? { cause: "refused", message: heard.refusal } : { cause: "crashed" })),
    kill: () => void child.kill("SIGKILL"),
  };
}
