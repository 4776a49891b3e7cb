// Times every command and every GraphQL field once, on small and large inputs: node bench/wide.js [book] [tables]
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { DAY_MS } from "../dist/common/calendar.js";
import { Dice } from "../dist/learn/dice.js";
import { writeSegments } from "../dist/simulate/roads.js";
import { loadBook } from "./jobs/console.js";
import { runNamed } from "./site.js";
import { show, TAXI_DAYS, timeApi, today } from "./wide/api.js";

async function timeCommands(site, lines) {
  for (const line of lines) {
    const { wall, peakMb } = await site.telerisk(line);
    show(`\`${line}\``, wall, `${peakMb.toFixed(0)} MB`);
  }
}

function writeTaxi({ folder }) {
  const lines = ["vehicle_id,started_at,ended_at,distance_km,road_type"];
  for (let trip = 0; trip < 40 * TAXI_DAYS; trip++) {
    const start = (today - TAXI_DAYS + trip / 40) * DAY_MS;
    const times = [start, start + 900_000].map((time) => new Date(Math.round(time)).toISOString());
    lines.push(`taxi,${times},${4 + (trip % 5)},urban`);
  }
  writeFileSync(join(folder, "taxi.csv"), lines.join("\n"));
}

async function book(site) {
  await loadBook(site);
  writeTaxi(site);
  await writeSegments(join(site.folder, "roads.csv"), { roads: 20, segmentsPerRoad: 50, seed: 1 });
  writeFileSync(join(site.folder, "plan.yaml"), "{ name: Bolder, passThrough: 0.8 }");
  await timeCommands(site, [
    ...["import trips taxi.csv --time-zone UTC", "import trips taxi.csv", "import roads roads.csv"],
    ...[
      "train roads --promote",
      "train risk --seed 2 --promote",
      "verify",
      "features --out features.parquet",
      "score --out scores.csv",
      "monitor",
      "models list",
    ],
    ...["models report --out report.html", "plans draft plan.yaml", "plans try 1", "plans activate 1"],
    ...[
      "export --vehicle taxi --out taxi.jsonl",
      "retention --days 400",
      "maps list",
      "audit",
      "backup --out backup.dump",
    ],
  ]);

  const { token } = await site.telerisk("token --role admin");
  const server = site.startTelerisk("serve --port 0 --no-worker");
  await once(server.child.stdout, "data");
  const ids = site.read("fleet/vehicles.csv").flatMap((row) => (row.withdrawn_on ? [] : row.vehicle_id));
  try {
    await timeApi(JSON.parse(server.output.stdout).url, token, ids);
  } finally {
    server.child.kill();
    await server.ended;
  }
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
  await timeCommands(site, [
    "fit wide.csv --label label --out wide",
    "fit categories.csv --label label --out categories",
    "fit categories.csv --label label --depth 10 --trees 200 --rate 0.05 --out deep",
    "predict wide wide.csv --explain --out out.csv",
    "predict deep categories.csv --out out.csv",
  ]);
}

console.log("| what | seconds | |\n|---|---|---|");
await runNamed({ book, tables }, ["book", "tables"], (job, site) => job(site));
