import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { chunksOf } from "../../dist/common/collections.js";
import { numberIn, runPeer } from "../python.js";
import { AS_OF } from "../site.js";

const VEHICLES = 6_000;
const ANSWER = `risk(asOf: "${AS_OF}") { ... on RiskAssessment { probability attributions(first: 5) { feature logOdds } } }
  premiumAdjustment(asOf: "${AS_OF}") { factor premium }`;

let databaseWithFleet;

async function loadFleet(site) {
  if (site.database === databaseWithFleet) return;
  await site.newDatabase();
  await site.simulate(`--vehicles ${VEHICLES} --days 730`);
  await site.importFleet();
  await site.sql("VACUUM ANALYZE");
  await site.sql("CHECKPOINT");
  databaseWithFleet = site.database;
}

export async function* features(site) {
  await loadFleet(site);
  const peer = VEHICLES / numberIn(await runPeer(site, "features.py", "fleet", AS_OF), /features: .* in ([\d.]+) s/);
  for (const format of ["parquet", "csv"]) {
    const { wall, peakMb } = await site.telerisk(`features --as-of ${AS_OF} --out features.${format}`);
    const name = `All 1,640 features, from the store to ${format}`;
    yield {
      name,
      unit: "vehicles/s",
      ours: VEHICLES / wall,
      peerName: "NumPy, in memory",
      peer,
      targets: [1, 2],
      peakMb,
    };
  }
}

export async function* serving(site) {
  await loadFleet(site);
  await site.telerisk("train risk --promote");
  const scored = await site.telerisk(`score --as-of ${AS_OF} --out scores.csv`);
  const scores = site.read("scores.csv");
  const { token } = await site.telerisk("token --role pricing");
  const server = site.startTelerisk("serve --port 0");
  try {
    await once(server.child.stdout, "data");
    const client = { site, token, url: JSON.parse(server.output.stdout).url };

    const started = performance.now();
    for (const batch of chunksOf(scores, 500)) {
      const { vehiclesByIds } = await ask(client, `query ($ids: [ID!]!) { vehiclesByIds(ids: $ids) { ${ANSWER} } }`, {
        ids: batch.map((row) => row.vehicle_id),
      });
      if (vehiclesByIds.some(({ premiumAdjustment }, row) => premiumAdjustment.premium !== batch[row].premium))
        throw new Error("The premiums differ.");
    }
    const ours = VEHICLES / ((performance.now() - started) / 1000);
    yield {
      name: "500 vehicles a request, never scored",
      unit: "vehicles/s",
      ours,
      peerName: "score",
      peer: VEHICLES / scored.wall,
      targets: [0.3, 0.7],
    };

    const rated = scores.filter(({ status }) => status === "RATED").slice(0, 1_000);
    const query = `query ($id: ID!) { vehicle(id: $id) { ${ANSWER} } }`;
    yield {
      name: "One vehicle over HTTP, scored before, 16 connections",
      unit: "requests/s",
      peerName: "`{ __typename }`",
      peer: await requestRate(client, [{ query: "{ __typename }" }]),
      ours: await requestRate(
        client,
        rated.map((row) => ({ query, variables: { id: row.vehicle_id } })),
      ),
      targets: [0.3, 0.6],
    };
  } finally {
    server.child.kill();
    await server.ended;
  }
}

async function ask({ url, token }, query, variables) {
  const headers = { "content-type": "application/json", authorization: `Bearer ${token}` };
  const { data, errors } = await (
    await fetch(url, { method: "POST", headers, body: JSON.stringify({ query, variables }) })
  ).json();
  if (errors) throw new Error(JSON.stringify(errors));
  return data;
}

/** By wrk, taking the bodies in turn, after a run to warm up. */
async function requestRate({ site, url, token }, bodies) {
  writeFileSync(
    join(site.folder, "load.lua"),
    `local bodies, turn = { ${bodies.map((body) => `[==[${JSON.stringify(body)}]==]`).join()} }, 0
     local headers = { ["content-type"] = "application/json", authorization = "Bearer ${token}" }
     function request() turn = turn % #bodies + 1; return wrk.format("POST", nil, headers, bodies[turn]) end
     function response(status, _, body) if status ~= 200 or body:find('"errors"') then os.exit(1) end end`,
  );
  const load = (duration) => site.run("wrk", "-t1", "-c16", `-d${duration}`, "-s", "load.lua", url);
  await load("2s");
  return numberIn((await load("5s")).stdout, /Requests\/sec: +([\d.]+)/);
}
