import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import pg from "pg";
import { inject } from "vitest";
import { signToken } from "../../src/api/auth/local-key.js";
import { packageFile } from "../../src/common/package-file.js";
import { readSettings } from "../../src/common/settings.js";
import { Store } from "../../src/store/store.js";

/** The last day of the trained fleet, and the day after it. */
export const FLEET_UNTIL = "2025-12-31";
export const FLEET_AS_OF = "2026-01-01";

async function administer(work) {
  const client = new pg.Client(`${inject("postgres").url}/postgres`);
  await client.connect();
  return work(client).finally(() => client.end());
}

/** A folder and a database of its own, with the real command to run on them. `close` it when done. */
export class Installation {
  folder = mkdtempSync(join(inject("postgres").folder, "installation-"));
  #children = new Set();
  #servers = [];
  #store;

  /** With no database, commands start an embedded Postgres in the folder. */
  constructor(database = undefined) {
    this.env = {
      PATH: process.env.PATH,
      USER: "tester",
      TELERISK_POSTGRES_BIN: process.env.TELERISK_POSTGRES_BIN,
      TELERISK_HOME: join(this.folder, "home"),
      DATABASE_URL: database && `${inject("postgres").url}/${database}`,
    };
  }

  static async empty(template = "template0") {
    const database = `test_${randomBytes(6).toString("hex")}`;
    await administer((client) => client.query(`CREATE DATABASE ${database} TEMPLATE ${template} STRATEGY file_copy`));
    return new Installation(database);
  }

  /** A copy of a simulated fleet, sim-1-000001 to sim-1-000400, with a promoted model. It is trained once in a run. */
  static async trained() {
    await administer(async (client) => {
      await client.query("SELECT pg_advisory_lock(1)");
      if ((await client.query("SELECT FROM pg_database WHERE datname = 'trained'")).rowCount > 0) return;
      await client.query("CREATE DATABASE training");
      const site = new Installation("training");
      await site.importFleet(`--vehicles 400 --days 300 --until ${FLEET_UNTIL} --signal 2 --claim-rate 8`);
      await site.json("train risk --promote");
      await client.query("ALTER DATABASE training RENAME TO trained");
    });
    return Installation.empty("trained");
  }

  async importFleet(design, folder = "fleet") {
    await this.json(`simulate ${design} --out ${folder}`);
    for (const kind of ["vehicles", "trips", "claims"]) await this.json(`import ${kind} ${folder}/${kind}.csv`);
  }

  /** Starts the command, with a line split at spaces or a list. `ended` gives its status and output. */
  start(args) {
    const words = Array.isArray(args) ? args : args.split(" ");
    const child = spawn(process.execPath, [packageFile("dist/cli/main.js"), ...words], {
      cwd: this.folder,
      env: this.env,
    });
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"])
      child[stream].setEncoding("utf8").on("data", (text) => (output[stream] += text));
    const started = { child, output, ended: once(child, "close").then(([status]) => ({ status, ...output })) };
    this.#children.add(started);
    return started;
  }

  run(args) {
    return this.start(args).ended;
  }

  /** What the command prints with --json. It must succeed. */
  async json(args) {
    const { status, stdout, stderr } = await this.run(Array.isArray(args) ? [...args, "--json"] : `${args} --json`);
    if (status !== 0) throw new Error(`telerisk ${args} exited with ${status}: ${stderr}`);
    return JSON.parse(stdout);
  }

  /** Starts `serve`, or a command like it, and gives a client for it. */
  async serve(command = "serve") {
    const started = this.start(`${command} --port 0 --json`);
    await Promise.race([once(started.child.stdout, "data"), started.ended]);
    const announced = JSON.parse(started.output.stdout);
    if (!announced.url) throw new Error(announced.error);
    return { ...started, ...announced, ...this.#clientOf(announced.url, started.output) };
  }

  /** A server in this process, which is far cheaper to start. `env` adds to the settings. */
  async serveHere(env = {}) {
    const { startServer } = await import("../../src/api/server.js");
    const settings = readSettings({ ...this.env, TELERISK_LOG_LEVEL: "silent", ...env });
    const server = await startServer(await this.store(), settings, { host: "127.0.0.1", port: 0 });
    this.#servers.push(server);
    const url = `${server.url}/graphql`;
    return { url, ...this.#clientOf(url, { stderr: "" }) };
  }

  #clientOf(url, output) {
    const post = (token, query, variables) =>
      fetch(url, {
        method: "POST",
        headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) },
        body: JSON.stringify({ query, variables }),
      });
    /** `who` is a role, or "customer:SUBJECT". Gives `{ data, errors }`. */
    const ask = async (who, query, variables) =>
      (await post(await this.token(...who.split(":")), query, variables)).json();
    /** The data of a request that must have no error. */
    const data = async (who, query, variables) => {
      const answer = await ask(who, query, variables);
      if (answer.errors) throw new Error(`${JSON.stringify(answer.errors)} ${output.stderr}`);
      return answer.data;
    };
    return { post, ask, data };
  }

  token(role, subject = undefined) {
    return signToken(readSettings(this.env), role, subject, 600);
  }

  /** The store, opened in this process. */
  store() {
    return (this.#store ??= Store.open(readSettings(this.env)));
  }

  async sql(text, values = undefined) {
    return (await (await this.store()).sql.query(text, values)).rows;
  }

  /** Writes text, or objects as CSV, and gives the path. */
  write(name, contents) {
    writeFileSync(join(this.folder, name), Array.isArray(contents) ? Papa.unparse(contents) : contents);
    return join(this.folder, name);
  }

  /** A CSV file's rows, as objects of text. */
  read(name) {
    return Papa.parse(readFileSync(join(this.folder, name), "utf8"), {
      header: true,
      delimiter: ",",
      skipEmptyLines: true,
    }).data;
  }

  async close() {
    for (const { child } of this.#children) child.kill();
    await Promise.all([...this.#children].map(({ ended }) => ended));
    await Promise.all(this.#servers.map((server) => server.close()));
    await (await this.#store)?.close();
  }
}
