// Times every command and every GraphQL field once, on small and large inputs: node bench/wide.js [book] [dense] [tables]
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Dice } from "../dist/learn/dice.js";
import { loadBook } from "./jobs/console.js";
import { runNamed } from "./site.js";
import { timeApi } from "./wide/api.js";
import { timed } from "./wide/commands.js";
import { dense } from "./wide/dense.js";
import { writeInputs } from "./wide/inputs.js";

async function runAll(site, ...lines) {
  for (const line of lines) await site.telerisk(line);
}

async function book(site) {
  await loadBook(site);
  const ids = site.read("fleet/vehicles.csv").flatMap((row) => (row.withdrawn_on ? [] : row.vehicle_id));
  await writeInputs(site, ids.slice(0, 1_000));
  await runAll(
    site,
    "import trips taxi.csv --time-zone UTC",
    "import trips taxi.csv",
    "import obd obd.csv --time-zone UTC",
  );
  await runAll(site, "import points points.csv", "import map town.osm.pbf", "maps list", "maps rematch");
  await runAll(site, "import roads roads.csv", "train roads --promote", "verify", "features --out features.parquet");
  const { version } = await site.telerisk("train risk --seed 2");
  await runAll(site, `models compare ${version}`, `models promote ${version}`, "models rollback", "models list");
  await runAll(site, "models show", "models report --out report.html", "models export --out model.onnx");
  await runAll(site, "models import model.onnx", `models promote ${version}`, "score --out scores.csv", "monitor");
  await runAll(site, "plans draft plan.yaml", "plans try 1", "plans activate 1", "plans list", "plans show 1");
  await runAll(site, "export --vehicle taxi --out taxi.jsonl", "export --vehicle commuter --out commuter.jsonl");
  await runAll(site, "retention --days 400", "audit", "backup --out backup.dump");

  const { token } = await site.telerisk("token --role admin");
  await site.running("serve --port 0 --no-worker", ({ url }) => timeApi(url, token, ids));
  await runAll(site, "quotes replay", "plans rollback", "maps remove town", "erase commuter");
  await timeJobs(site);

  await site.newDatabase();
  await site.telerisk("restore backup.dump");
  await site.running("demo --port 0");
  const untimed = (await site.untimed()).filter((name) => !["fit", "predict"].includes(name));
  if (untimed.length > 0) throw new Error(`These were not timed: ${untimed.join(", ")}.`);
}

async function timeJobs(site) {
  const { id } = await site.telerisk("jobs start training");
  await runAll(site, "jobs list", `jobs show ${id}`, `jobs cancel ${id}`);
  // A new worker for each, since after a minute one puts the day's own jobs ahead.
  for (const kind of ["rescoring", "rebuilding", "monitoring"])
    await site.running("worker", () => site.telerisk(`jobs start ${kind} --wait`));
}

async function tables(site) {
  const dice = new Dice(1, 1);
  const write = (name, rows, columns, cell) => {
    const line = (values, last) => `${Array.from({ length: columns }, (_, column) => values(column))},${last}\n`;
    const body = Array.from({ length: rows }, () => line(cell, Number(dice.chance(0.1))));
    writeFileSync(join(site.folder, name), line((column) => `x${column}`, "label") + body.join(""));
  };
  write("wide.csv", 5_000, 1_000, () => dice.normal().toFixed(3));
  write("categories.csv", 100_000, 10, (column) => `c${dice.between(0, 3 ** (column + 1)).toString(36)}`);
  await runAll(
    site,
    "fit wide.csv --label label --out wide",
    "fit categories.csv --label label --out categories",
    "fit categories.csv --label label --depth 10 --trees 200 --rate 0.05 --out deep",
    "predict wide wide.csv --explain --out out.csv",
    "predict deep categories.csv --out out.csv",
  );
}

console.log("| what | seconds | |\n|---|---|---|");
await runNamed({ book, dense, tables }, ["book", "dense", "tables"], (job, site) =>
  job(site.running ? site : timed(site)),
);
