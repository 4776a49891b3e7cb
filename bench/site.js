// A scratch installation for measurements, with the real command and one Postgres that stays up throughout.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Papa from "papaparse";
import pg from "pg";
import { packageFile } from "../dist/common/package-file.js";
import { readSettings } from "../dist/common/settings.js";
import { Lease } from "../dist/store/embedded/lease.js";

export const UNTIL = "2025-12-31";
export const AS_OF = "2026-01-01";

// Says on the way out how much memory the process ever held, in kilobytes.
const REPORT_MEMORY = `data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))`;

export class Site {
  folder = mkdtempSync(join(tmpdir(), "telerisk-bench-"));
  database = "postgres";
  #databases = 0;

  static async during(work) {
    const site = new Site();
    site.lease = await Lease.take({ ...readSettings(), home: join(site.folder, "home") });
    try {
      await work(site);
    } finally {
      await site.lease.release();
      rmSync(site.folder, { recursive: true, force: true });
    }
  }

  get url() {
    const { user, password, host, port } = this.lease.connection;
    return `postgres://${user}:${password}@${host}:${port}/${this.database}`;
  }

  async sql(text) {
    const client = new pg.Client(this.url);
    await client.connect();
    return client.query(text).finally(() => client.end());
  }

  /** Drops the last one, so that the disk does not fill. */
  async newDatabase() {
    const old = this.database;
    await this.sql(`CREATE DATABASE bench_${++this.#databases} TEMPLATE template0`);
    this.database = `bench_${this.#databases}`;
    if (old !== "postgres") await this.sql(`DROP DATABASE ${old}`);
  }

  start(program, args) {
    const env = {
      ...process.env,
      DATABASE_URL: this.url,
      TELERISK_HOME: join(this.folder, "home"),
      LC_ALL: "C",
      TELERISK_RATE_LIMIT: "0",
    };
    // These are workarounds that would slow NumPy.
    for (const name of ["OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"]) delete env[name];
    const started = performance.now();
    const child = spawn(program, args, { cwd: this.folder, env });
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"]) child[stream].on("data", (text) => (output[stream] += text));
    const ended = once(child, "close").then(([status]) => {
      if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed: ${output.stderr}`);
      return { ...output, wall: (performance.now() - started) / 1000 };
    });
    return { child, output, ended };
  }

  run(program, ...args) {
    return this.start(program, args).ended;
  }

  startTelerisk(line) {
    return this.start(process.execPath, [
      "--import",
      REPORT_MEMORY,
      packageFile("dist/cli/main.js"),
      ...line.split(" "),
      "--json",
    ]);
  }

  /** The command's JSON, with `wall`, its seconds from start to exit, and `peakMb`. */
  async telerisk(line) {
    const { stdout, stderr, wall } = await this.startTelerisk(line).ended;
    return {
      ...JSON.parse(stdout),
      wall,
      peakMb: Math.max(...[...stderr.matchAll(/peak (\d+)/g)].map(([, kb]) => kb / 1024)),
    };
  }

  async simulate(design, folder = "fleet") {
    return this.telerisk(`simulate ${design} --until ${UNTIL} --out ${folder}`);
  }

  async importFleet(folder = "fleet", kinds = ["vehicles", "trips", "claims"]) {
    for (const kind of kinds) await this.telerisk(`import ${kind} ${folder}/${kind}.csv`);
  }

  read(name) {
    return Papa.parse(readFileSync(join(this.folder, name), "utf8"), { header: true, skipEmptyLines: true }).data;
  }
}

/** Runs the jobs named on the command line, or else those named in `usual`. */
export async function runNamed(jobs, usual, work) {
  const names = process.argv.length > 2 ? process.argv.slice(2) : usual;
  const unknown = names.find((name) => !(name in jobs));
  if (unknown) throw new Error(`There is no job "${unknown}"; choose from ${Object.keys(jobs).join(", ")}.`);
  await Site.during(async (site) => {
    for (const name of names) await work(jobs[name], site);
  });
}
