import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Cluster } from "../../src/store/embedded/cluster.js";
import { Installation } from "../support/installation.js";
import { asRows, Book, ROUNDS } from "./book.js";
import { chance, randomTrips, seeds } from "./chance.js";

const book = new Book();
const options = { timeZone: "Europe/Rome" };
const fleet = (size) => seeds(size).map((number) => `v${number}`);
const IMPORT = "import trips trips.csv --time-zone Europe/Rome";

// An embedded Postgres of its own, since it will be killed.
beforeAll(async () => void (await book.open(new Installation())));
afterAll(() => book.site.close());

async function eventually(attempt) {
  for (const giveUpAt = Date.now() + 60_000; ; await sleep(20)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > giveUpAt || /deadlock/i.test(error)) throw error;
    }
  }
}

async function killPostgres(site = book.site) {
  const cluster = new Cluster(`${site.env.TELERISK_HOME}/postgres`);
  const { pid } = cluster.server;
  process.kill(pid, "SIGKILL");
  await eventually(() => expect(cluster.server.isReady && cluster.server.pid !== pid).toBe(true));
  await eventually(() => book.trips("1"));
}

const digest = () =>
  book.lines(`SELECT count(*), sum(hashtext(id || started_at || ended_at || distance_km || status)) FROM trips JOIN vehicles ON key = vehicle_key
    UNION ALL SELECT count(*), sum(hashtext(daily_totals::text)) FROM daily_totals`);

let whole;

test.each(
  seeds(ROUNDS).flatMap((seed) => [
    ["the import", seed],
    ["Postgres", seed],
  ]),
)("an import is finished by running it again after kill -9 of %s (seed %i)", async (victim, seed) => {
  if (!whole) {
    // Enough for several transactions.
    const trips = randomTrips(chance(0), 42_000, { vehicles: fleet(30), from: "2021-01-01", days: 1000 });
    await book.import("trips", asRows(trips), options);
    book.site.write("trips.csv", asRows(trips));
    whole = await digest();
  }
  await book.clear();
  const run = book.site.start(IMPORT);
  const writing = "SELECT FROM pg_stat_activity WHERE backend_xid IS NOT NULL AND backend_type = 'client backend'";
  while (run.child.exitCode === null && (await book.site.sql(writing)).length === 0) await sleep(5);
  await sleep(chance(seed).below(600));
  if (victim === "Postgres") await killPostgres();
  else run.child.kill("SIGKILL");

  const { status, stderr } = await run.ended;
  if (status === 0) expect(await digest()).toEqual(whole);
  if (status === 1) expect(stderr).toMatch(/^The connection to Postgres was lost.*\n$/m);
  await book.verify();
  await book.importFile("trips", `${book.site.folder}/trips.csv`, options);
  expect(await digest()).toEqual(whole);
});

test.each(seeds(ROUNDS))(
  "eight writers on overlapping new vehicles lose nothing acknowledged (seed %i)",
  async (seed) => {
    const dice = chance(seed);
    const trips = randomTrips(dice, 480, { vehicles: fleet(24), days: 30 });
    await book.clear();
    await book.record("trips", trips, options);
    const expected = await book.contents();
    await book.clear();

    const killAt = 8 + dice.below(24);
    let [sent, restart] = [0, undefined];
    const write = async () => {
      while (sent < 48) {
        const batch = trips.slice(10 * sent, 10 * ++sent);
        if (sent === killAt) restart = killPostgres();
        // Only what failed is sent again, and nothing may fail before the kill.
        await book.record("trips", batch, options).catch((error) => {
          if (!restart || /deadlock/i.test(error)) throw error;
          return eventually(() => book.record("trips", batch, options));
        });
      }
    };
    await Promise.all(seeds(8).map(write));
    await restart;
    expect(await book.contents()).toEqual(expected);
  },
);

test("a server goes on after its Postgres is killed", async () => {
  const site = new Installation();
  try {
    const server = await site.serve();
    const enrol = () =>
      server.data(
        "ingest",
        `mutation { recordVehicles(input: { vehicles: [{ vehicleId: "a", timeZone: "UTC" }] }) { stored unchanged } }`,
      );
    expect(await enrol()).toEqual({ recordVehicles: { stored: 1, unchanged: 0 } });
    await killPostgres(site);
    expect(await eventually(enrol)).toEqual({ recordVehicles: { stored: 0, unchanged: 1 } });
  } finally {
    await site.close();
  }
});
