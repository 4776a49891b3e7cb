import { expect, test } from "vitest";
import { StatementTimeout } from "../../src/store/faults.js";
import { countOf, eventually, jobLike, open } from "../jobs/support.js";
import { Installation } from "../support/installation.js";
import { behindPgbouncer, PGBOUNCER } from "./programs.js";
import { idOf, PRICES } from "./support.js";

test.skipIf(!PGBOUNCER)("behind PgBouncer, prices are the same, and writes, jobs and time limits work", async () => {
  const direct = await open(Installation.trained());
  const pooled = new Installation();
  pooled.env.DATABASE_URL = await behindPgbouncer(direct.env.DATABASE_URL);
  await open(pooled);
  const [expected, api] = await Promise.all([direct.serveHere(), pooled.serve()]);

  for (let round = 0; round < 4; round++) {
    const ids = Array.from({ length: 8 }, (_, index) => idOf(1 + 8 * round + index));
    const pricesBy = (server) => Promise.all(ids.map((id) => server.data("pricing", PRICES, { ids: [id] })));
    expect(await pricesBy(api)).toEqual(await pricesBy(expected));
  }

  const trip = {
    vehicleId: idOf(1),
    startedAt: "2026-01-02T10:00:00Z",
    endedAt: "2026-01-02T11:00:00Z",
    distanceKm: 30,
  };
  const record = "mutation ($trip: TripInput!) { recordTrips(input: { trips: [$trip] }) { stored } }";
  expect(await api.data("ingest", record, { trip })).toEqual({ recordTrips: { stored: 1 } });
  const { startRescoring } = await api.data("admin", "mutation { startRescoring { id } }");
  await jobLike(direct, startRescoring.id, { state: "succeeded", attempts: 1, result: { vehicles: 400 } });

  const hasty = (await pooled.store()).limitedTo({ seconds: 1 });
  await expect(hasty.sql.query("SELECT pg_sleep(600)")).rejects.toThrow(StatementTimeout);
  await hasty.close();
  await eventually(async () =>
    expect(
      await countOf(direct, "pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'"),
    ).toBe(0),
  );
});

test.skipIf(!PGBOUNCER)("behind PgBouncer, an empty database is migrated", async () => {
  const [direct, pooled] = [await open(Installation.empty()), new Installation()];
  pooled.env.DATABASE_URL = await behindPgbouncer(direct.env.DATABASE_URL);
  expect(await countOf(await open(pooled), "vehicles")).toBe(0);
});
