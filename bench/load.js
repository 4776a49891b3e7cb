// What a server does at twice the load that it can serve, and over ten minutes: node bench/load.js [overload] [soak]
// LOAD_SCALE=0.1 makes every phase a tenth as long. It exits with 1 if a check fails.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { signToken } from "../dist/api/auth/local-key.js";
import { readSettings } from "../dist/common/settings.js";
import { generate } from "./load/generator.js";
import { AS_OF, runNamed } from "./site.js";

const SCALE = Number(process.env.LOAD_SCALE ?? 1);
const [VEHICLES, CALLERS] = [1_000, 8];
const [MOST_MB, MOST_GROWTH] = [1_024, 1.1];
const PRICES = `query ($ids: [ID!]!, $asOf: Date) { vehiclesByIds(ids: $ids) { premiumAdjustment(asOf: $asOf) { factor premium }
  risk(asOf: $asOf) { ... on RiskAssessment { probability attributions(first: 5) { feature logOdds } } } } }`;
const RECORD = "mutation ($trip: TripInput!) { recordTrips(input: { trips: [$trip] }) { stored } }";

const idOf = (turn) => `sim-1-${String(1 + (turn % VEHICLES)).padStart(6, "0")}`;
const timeAt = (hours) => new Date(Date.parse(AS_OF) + hours * 3_600_000).toISOString();

const REQUESTS = {
  "one price, scored before": (turn) => ({ query: PRICES, variables: { ids: [idOf(turn)], asOf: AS_OF } }),
  "ten prices, never scored": (turn) => ({
    query: PRICES,
    variables: {
      ids: Array.from({ length: 10 }, (_, index) => idOf(10 * turn + index)),
      asOf: timeAt(-24 * (1 + (Math.floor((10 * turn) / VEHICLES) % 200))).slice(0, 10),
    },
  }),
  "a trip": (turn) => {
    const hour = Math.floor(turn / VEHICLES) + 24;
    return {
      query: RECORD,
      variables: {
        trip: { vehicleId: idOf(turn), startedAt: timeAt(hour), endedAt: timeAt(hour + 0.3), distanceKm: 9 },
      },
    };
  },
  "a new document": (turn) => ({
    query: `query Q${turn} { vehicle(id: "${idOf(turn)}") { trips(first: 5) { nodes { id } } } }`,
  }),
};

let isTrained = false;

async function withServer(site, work) {
  if (!isTrained) {
    await site.simulate(`--vehicles ${VEHICLES} --days 300 --signal 2 --claim-rate 8`);
    await site.importFleet();
    await site.telerisk("train risk --promote");
    isTrained = true;
  }
  const settings = readSettings({ TELERISK_HOME: `${site.folder}/home` });
  const tokens = await Promise.all(
    Array.from({ length: CALLERS }, (_, n) => signToken(settings, "admin", `caller-${n}`, 86_400)),
  );
  process.env.NODE_OPTIONS = `--import=${new URL("load/collect-on-signal.js", import.meta.url)}`;
  const server = site.startTelerisk("serve --port 0 --no-worker");
  await once(server.child.stdout, "data");
  const { url } = JSON.parse(server.output.stdout);

  const turns = new Map();
  /** Takes the named requests in turn. */
  const load = (names, seconds, options) => {
    let sent = 0;
    const next = () => {
      const name = names[sent++ % names.length];
      const turn = turns.set(name, (turns.get(name) ?? 0) + 1).get(name);
      return [tokens[turn % CALLERS], JSON.stringify(REQUESTS[name](turn))];
    };
    return generate(url, { connections: 64, seconds: seconds * SCALE, next, ...options });
  };
  const memory = async () => {
    server.child.kill("SIGUSR2");
    await sleep(100);
    const text = await (
      await fetch(new URL("/metrics", url), { headers: { authorization: `Bearer ${tokens[0]}` } })
    ).text();
    const read = (name) => Number(new RegExp(`^${name} (.*)`, "m").exec(text)?.[1]);
    return {
      residentMb: read("process_resident_memory_bytes") / 2 ** 20,
      heapMb: read("nodejs_heap_size_used_bytes") / 2 ** 20,
      files: read("process_open_fds"),
    };
  };
  const everyPrice = {
    query: PRICES,
    variables: { ids: Array.from({ length: VEHICLES }, (_, turn) => idOf(turn)), asOf: AS_OF },
  };
  const headers = { authorization: `Bearer ${tokens[0]}`, "content-type": "application/json" };
  await (await fetch(url, { method: "POST", headers, body: JSON.stringify(everyPrice) })).text();
  await work({ load, memory }).finally(() => server.child.kill());
  const peakMb = Math.round(/peak (\d+)/.exec((await server.ended).stderr)[1] / 1024);
  check(`memory peaked at ${peakMb} MB, under ${MOST_MB}`, peakMb < MOST_MB);
}

function check(claim, holds) {
  console.log(`${holds ? "ok    " : "FAILED"} ${claim}`);
  if (!holds) process.exitCode = 1;
}

async function capacityFor(load, names) {
  await load(names, 10);
  return (await load(names, 10)).servedPerSecond;
}

async function overload({ load }) {
  for (const name of Object.keys(REQUESTS).slice(0, 2)) {
    const capacity = await capacityFor(load, [name]);
    const outcome = await load([name], 60, { connections: 2_000, perSecond: 2 * capacity });
    console.log(`${name}, at twice ${capacity} requests/s:`, outcome);
    check("requests were shed, and none failed in another way", outcome.shed > 0 && outcome.failed === 0);
    const after = await load([name], 5);
    check(`afterwards it serves ${after.servedPerSecond} requests/s, and sheds none`, after.shed + after.failed === 0);
  }
}

async function soak({ load, memory }) {
  const [cached, ...others] = Object.keys(REQUESTS);
  const mix = [...Array(7).fill(cached), ...others];
  const perSecond = Math.round(0.7 * (await capacityFor(load, mix)));
  const running = load(mix, 600, { perSecond });
  const samples = [];
  for (const started = performance.now(); samples.length < 30; samples.push(await memory()))
    await sleep(Math.max(0, started + 19_000 * SCALE * (samples.length + 1) - performance.now()));
  const outcome = await running;
  console.log(`The mix at ${perSecond} requests/s:`, outcome);
  check("no request failed", outcome.failed === 0);
  // Caches fill during the first third. The least of each later third leaves out the requests under way.
  for (const name of Object.keys(samples[0])) {
    const [middle, last] = [10, 20].map((from) =>
      Math.round(Math.min(...samples.slice(from, from + 10).map((each) => each[name]))),
    );
    check(`${name} went from ${middle} in the middle third to ${last} in the last`, last <= middle * MOST_GROWTH);
  }
}

await runNamed({ overload, soak }, ["overload", "soak"], (job, site) => withServer(site, job));
