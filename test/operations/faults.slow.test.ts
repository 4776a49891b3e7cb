import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { backUp, restore } from "../../src/store/backup.js";
import { readSettings } from "../../src/common/settings.js";
import { Store } from "../../src/store/store.js";
import { verify } from "../../src/workflows/verify.js";
import { countOf, eventually, holdWrites, jobLike, open, queue } from "../jobs/support.js";
import { storeAltered } from "../models/support.js";
import { FLEET_AS_OF, Installation } from "../support/installation.js";
import { ownPostgres } from "./programs.js";
import { idOf, PRICES } from "./support.js";

const PRICED = Array.from({ length: 200 }, (_, index) => idOf(index + 1));
const DRIVEN = idOf(400);
const RECORD = "mutation ($trip: TripInput!) { recordTrips(input: { trips: [$trip] }) { stored rejected } }";

function tripNumbered(number) {
  const at = (minutes) => new Date(Date.parse(FLEET_AS_OF) + (60 * (number + 24) + minutes) * 60_000).toISOString();
  return { vehicleId: DRIVEN, tripId: `load-${number}`, startedAt: at(0), endedAt: at(20), distanceKm: 10 };
}

/** Reads prices and writes trips on whichever servers are in the list, until it is stopped. */
function steadyLoad(servers) {
  const seen = { prices: [], acknowledged: [], codes: new Set(), served: [0, 0] };
  let [turns, isOn] = [0, true];
  const loop = async (slot) => {
    for (; isOn; await sleep(50)) {
      const turn = turns++;
      const answers = await Promise.all([
        servers[slot].ask("pricing", PRICES, { ids: [PRICED[turn % PRICED.length]] }).catch(() => ({})),
        servers[slot].ask("ingest", RECORD, { trip: tripNumbered(turn) }).catch(() => ({})),
      ]);
      for (const { extensions } of answers.flatMap(({ errors }) => errors ?? [])) seen.codes.add(extensions.code);
      const [price, isStored] = [answers[0].data?.vehiclesByIds[0], answers[1].data?.recordTrips.stored === 1];
      if (price) seen.prices.push(price);
      if (isStored) seen.acknowledged.push(`load-${turn}`);
      if (price && isStored) seen.served[slot]++;
    }
  };
  const loops = Promise.all([0, 1, 0, 1].map(loop));
  const bothServe = () => {
    const before = [...seen.served];
    return eventually(() => expect(seen.served.every((count, slot) => count > before[slot] + 4)).toBe(true));
  };
  return { seen, bothServe, stop: () => ((isOn = false), loops) };
}

test("two servers and two workers outlive each other's deaths and a crash of Postgres", async () => {
  const [source, site] = [await open(Installation.trained()), new Installation()];
  const postgres = await ownPostgres(join(site.folder, "postgres"));
  await open(site);
  site.env.DATABASE_URL = postgres.url;
  await backUp(await source.store(), join(site.folder, "book.dump"), undefined);
  const empty = await Store.open(readSettings(site.env), { asItIs: true });
  await restore(empty, join(site.folder, "book.dump"), undefined).finally(() => empty.close());

  // What is right comes from the database that nothing happens to.
  const calm = await source.serveHere();
  const calmPrices = async () => (await calm.data("pricing", PRICES, { ids: PRICED })).vehiclesByIds;
  const right = new Map((await calmPrices()).map((price) => [price.id, price]));

  const workers = [site.start("worker"), site.start("worker")];
  const servers = await Promise.all([site.serve("serve --no-worker"), site.serve("serve --no-worker")]);
  const load = steadyLoad(servers);
  await load.bothServe();

  const scores = await holdWrites(site, "scores");
  const job = await queue(site, "rescoring", { asOf: Date.parse(FLEET_AS_OF) / 86_400_000, vehiclesPerPart: 200 });
  await scores.writers(2);
  for (const slot of [0, 1]) {
    workers[slot].child.kill("SIGKILL");
    await workers[slot].ended;
    workers[slot] = site.start("worker");
    await load.bothServe();
  }
  await scores.release();

  for (const slot of [0, 1]) {
    servers[slot].child.kill("SIGKILL");
    servers[slot] = await site.serve("serve --no-worker");
    await load.bothServe();
  }

  const probes = (path) => Promise.all(servers.map(async ({ url }) => (await fetch(new URL(path, url))).status));
  await postgres.crash();
  await eventually(() => expect(load.seen.codes).toContain("UNAVAILABLE"));
  expect([await probes("/readyz"), await probes("/healthz")]).toEqual([
    [503, 503],
    [200, 200],
  ]);
  await postgres.start();
  await load.bothServe();
  expect(await probes("/readyz")).toEqual([200, 200]);
  await load.stop();

  expect([...load.seen.codes]).toEqual(["UNAVAILABLE"]);
  for (const price of load.seen.prices) {
    const { risk, ...rest } = right.get(price.id);
    // ONNX Runtime's exponential may differ in its last bit with a row's place in its batch.
    const probability = risk.probability && expect.closeTo(risk.probability, 14);
    expect(price).toEqual({ ...rest, risk: { ...risk, probability } });
  }
  const stored = await site.sql("SELECT trip_id FROM trips WHERE trip_id LIKE 'load-%'");
  expect(stored.map((row) => row.trip_id)).toEqual(expect.arrayContaining(load.seen.acknowledged));
  expect((await verify(await site.store(), {})).differing).toEqual([]);

  // The first request after a promotion, on either server, gets the new model.
  const version = await storeAltered(site, (_, model) => (model.calibration.intercept += 0.1));
  await servers[0].data("admin", `mutation { promoteModel(version: "${version}") { __typename } }`);
  const rated = [...right.values()].find(({ risk }) => risk.probability);
  for (const server of servers) {
    const [{ risk }] = (await server.data("pricing", PRICES, { ids: [rated.id] })).vehiclesByIds;
    expect([risk.model.version, risk.probability > rated.risk.probability]).toEqual([version, true]);
  }

  await jobLike(site, job, { state: "succeeded", result: { vehicles: 400 } });
  expect(await countOf(site, "scores")).toBe(400);
  expect([...workers, ...servers].map(({ child }) => child.exitCode)).toEqual([null, null, null, null]);
});
