// Times every command and every GraphQL query once, on small and large inputs: node bench/wide.js [book] [tables]
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { getNamedType, isLeafType, isRequiredArgument, isUnionType } from "graphql";
import { schema } from "../dist/api/schema.js";
import { DAY_MS, formatDay, utcDayOf } from "../dist/common/calendar.js";
import { Dice } from "../dist/learn/dice.js";
import { writeSegments } from "../dist/simulate/roads.js";
import { loadBook } from "./jobs/console.js";
import { runNamed } from "./site.js";

const today = utcDayOf(Date.now());
const TAXI_DAYS = 3_650;
const show = (name, seconds, note = "") => console.log(`| ${name} | ${seconds.toFixed(3)} | ${note} |`);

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

/** Every field that needs no argument, to this depth, without going back to a vehicle. */
function everything(type, depth) {
  if (isLeafType(type)) return "";
  if (isUnionType(type)) return `{ ... on ${type.getTypes()[0]} ${everything(type.getTypes()[0], depth)} }`;
  const fields = Object.values(type.getFields()).filter((field) => {
    const inner = getNamedType(field.type);
    return !field.args.some(isRequiredArgument) && (isLeafType(inner) || (depth > 0 && inner.name !== "Vehicle"));
  });
  return `{ __typename ${fields.map(({ name, type }) => `${name} ${everything(getNamedType(type), depth - 1)}`).join(" ")} }`;
}

async function timeFields(ask, type, args, wrap = (field) => field, label = "") {
  for (const { name, args: declared, type: result } of Object.values(schema.getType(type).getFields())) {
    if (isLeafType(getNamedType(result)) || (!(name in args) && declared.some(isRequiredArgument))) continue;
    const depth = getNamedType(result).name === "Vehicle" ? 0 : 2;
    const query = `{ ${wrap(`${name}${name in args ? `(${args[name]})` : ""} ${everything(getNamedType(result), depth)}`)} }`;
    await ask(`${type}.${name}${label}`, query);
  }
}

async function book(site) {
  await loadBook(site);
  writeTaxi(site);
  await writeSegments(join(site.folder, "roads.csv"), { roads: 20, segmentsPerRoad: 50, seed: 1 });
  writeFileSync(join(site.folder, "plan.yaml"), "{ name: Bolder, passThrough: 0.8 }");
  await timeCommands(site, [
    ...["import trips taxi.csv --time-zone UTC", "import trips taxi.csv", "import roads roads.csv"],
    ...["train roads --promote", "verify", "score --out scores.csv", "monitor", "models list"],
    ...["models report --out report.html", "plans draft plan.yaml", "plans try 1", "plans activate 1"],
    ...["export --vehicle taxi --out taxi.jsonl", "retention --days 400", "maps list", "audit"],
  ]);

  const { token } = await site.telerisk("token --role admin");
  const server = site.startTelerisk("serve --port 0 --no-worker");
  await once(server.child.stdout, "data");
  const headers = { "content-type": "application/json", authorization: `Bearer ${token}` };
  async function ask(name, query, variables) {
    const started = performance.now();
    const body = JSON.stringify({ query, variables });
    const { errors } = await (
      await fetch(JSON.parse(server.output.stdout).url, { method: "POST", headers, body })
    ).json();
    show(`\`${name}\``, (performance.now() - started) / 1000, errors?.[0].message);
  }
  const ids = site
    .read("fleet/vehicles.csv")
    .slice(0, 1_000)
    .map((row) => row.vehicle_id);
  const span = (days, more = "") => `from: "${formatDay(today - days)}", to: "${formatDay(today)}" ${more}`;
  const vehicleArgs = {
    ...{
      riskHistory: span(TAXI_DAYS),
      safetyHistory: span(TAXI_DAYS, "everyDays: 30"),
      dailyAggregates: span(TAXI_DAYS),
    },
    ...{ whatIf: "changes: [{ driving: 0.5 }]", trips: "first: 200" },
  };
  try {
    await timeFields(ask, "Query", { vehiclesByIds: `ids: ${JSON.stringify(ids)}`, personalData: 'vehicleId: "taxi"' });
    for (const id of [ids[2], "taxi"])
      await timeFields(ask, "Vehicle", vehicleArgs, (field) => `vehicle(id: "${id}") { ${field} }`, ` of ${id}`);
    const quotes = ids.map((vehicleId) => ({ vehicleId, basePremium: "500", idempotencyKey: vehicleId }));
    const issue = "mutation ($quotes: [IssueQuoteInput!]!) { issueQuotes(input: { quotes: $quotes }) { __typename } }";
    await ask("issueQuotes of 1,000", issue, { quotes });
    const trip = `vehicleId: "taxi", startedAt: "${formatDay(today - 900)}T00:20:00Z", endedAt: "${formatDay(today - 900)}T00:30:00Z"`;
    await ask(
      "recordTrips of one, for the taxi",
      `mutation { recordTrips(input: { trips: [{ ${trip}, distanceKm: 3 }] }) { stored } }`,
    );
    await ask("eraseVehicle of the taxi", 'mutation { eraseVehicle(input: { vehicleId: "taxi" }) { __typename } }');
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
