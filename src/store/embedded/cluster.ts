import { spawn, spawnSync, type ChildProcess } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { dirname, join } from "node:path";
import { UserError } from "../../common/errors.js";
import { findPrograms } from "./programs.js";

export const CLUSTER_USER = "telerisk";

const IS_ROOT = process.getuid?.() === 0;
const NOBODY = 65_534;
const SERVER_SETTINGS = [
  "listen_addresses=127.0.0.1",
  "unix_socket_directories=",
  "shared_buffers=256MB",
  "max_wal_size=4GB",
  "max_connections=200",
  "jit=off",
  // A failed statement's values may be someone's positions.
  "log_min_error_statement=panic",
];

/** What a server says of itself in postmaster.pid. It may be left over from one that was killed. */
export interface ServerRecord {
  pid: number;
  port: number;
  isReady: boolean;
}

/** The private cluster's folder: `data/`, `password` and `log`. */
export class Cluster {
  constructor(
    private readonly folder: string,
    private readonly preferredPrograms: string | undefined,
  ) {}

  get password(): string {
    return fs.readFileSync(join(this.folder, "password"), "utf8");
  }

  get lastLogLine(): string {
    return lastLine(this.folder);
  }

  get server(): ServerRecord | undefined {
    try {
      const lines = fs.readFileSync(join(this.folder, "data/postmaster.pid"), "utf8").split("\n");
      return { pid: Number(lines[0]), port: Number(lines[3]), isReady: lines[7]?.trim() === "ready" };
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
      throw error;
    }
  }

  /** Makes the cluster aside and renames it into place, so that it is there whole or not at all. */
  async createIfAbsent(): Promise<void> {
    if (fs.existsSync(this.folder)) return;
    const initdb = join(findPrograms(this.preferredPrograms), "initdb");
    fs.mkdirSync(dirname(this.folder), { recursive: true, mode: 0o700 });
    const aside = fs.mkdtempSync(`${this.folder}-new-`);
    try {
      fs.writeFileSync(join(aside, "password"), randomBytes(24).toString("hex"), { mode: 0o600 });
      if (IS_ROOT) for (const path of [aside, join(aside, "password")]) fs.chownSync(path, ...unprivilegedUser());
      const child = spawnAsOwner(aside, initdb, (folder) => [
        ...["-D", `${folder}/data`, "-U", CLUSTER_USER, `--pwfile=${folder}/password`],
        ...["--auth=scram-sha-256", "--encoding=UTF8", "--locale=C"],
      ]);
      const [status] = (await once(child, "exit")) as [number | null];
      if (status !== 0) throw new UserError(`The embedded Postgres could not be made (${lastLine(aside)}).`);
      fs.renameSync(aside, this.folder);
    } catch (error) {
      const anotherCommandWon = fs.existsSync(this.folder);
      if (!anotherCommandWon) throw error;
    } finally {
      fs.rmSync(aside, { recursive: true, force: true });
    }
  }

  /** The process exits at once if another server has the cluster. */
  async startServer(port?: number): Promise<ChildProcess> {
    const major = Number(fs.readFileSync(join(this.folder, "data/PG_VERSION"), "utf8"));
    const postgres = join(findPrograms(this.preferredPrograms, major), "postgres");
    const settings = [...SERVER_SETTINGS, `port=${port ?? (await freePort())}`].flatMap((setting) => ["-c", setting]);
    const child = spawnAsOwner(this.folder, postgres, (folder) => ["-D", `${folder}/data`, ...settings]);
    await once(child, "spawn");
    child.unref();
    return child;
  }
}

/**
 * Postgres refuses to run as root, and another user cannot pass through a parent folder with mode 0700.
 * So root hands it the folder as an open descriptor, which loosens no permission.
 */
function spawnAsOwner(folder: string, program: string, args: (folder: string) => string[]): ChildProcess {
  const log = fs.openSync(join(folder, "log"), "a", 0o600);
  const handle = fs.openSync(folder, "r");
  const { uid, gid } = fs.fstatSync(handle);
  try {
    return spawn(program, args(IS_ROOT ? "/proc/self/fd/3" : folder), {
      ...(IS_ROOT && { uid, gid }),
      cwd: "/",
      env: { LC_ALL: "C" },
      detached: true,
      stdio: ["ignore", log, log, handle],
    });
  } finally {
    for (const descriptor of [log, handle]) fs.closeSync(descriptor);
  }
}

function unprivilegedUser(): [uid: number, gid: number] {
  const id = (flag: string): number =>
    Number(spawnSync("id", [flag, "postgres"], { encoding: "utf8" }).stdout) || NOBODY;
  return [id("-u"), id("-g")];
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

function lastLine(folder: string): string {
  const lines = fs.readFileSync(join(folder, "log"), "utf8").trim().split("\n");
  return lines.findLast((line) => /FATAL|error/.test(line)) ?? lines[lines.length - 1];
}
