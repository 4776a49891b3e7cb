import { expect, onTestFinished, test, vi } from "vitest";
import { createLog } from "../../src/common/log.js";
import { claim } from "../../src/jobs/attempts.js";
import { oncePerDay } from "../../src/jobs/daily-tasks.js";
import { work } from "../../src/jobs/worker.js";
import { countOf, eventually, open, queue } from "../jobs/support.js";
import { Installation } from "../support/installation.js";
import { outcomeOf } from "./support.js";

test("a worker's timer starts the day's rescoring and monitoring, and prunes jobs that ended long ago", async () => {
  const site = await open(Installation.trained());
  const [ancient, recent] = [await queue(site, "rebuilding"), await queue(site, "rebuilding")];
  const end = (id, days) =>
    site.sql("UPDATE jobs SET state = 'cancelled', finished_at = now() - make_interval(days => $2) WHERE id = $1", [
      id,
      days,
    ]);
  await Promise.all([end(ancient, 91), end(recent, 89)]);

  let stop;
  const working = work(await site.store(), new Promise((resolve) => (stop = resolve)), 10);
  await eventually(async () =>
    expect(await site.sql("SELECT id, kind, requested_by FROM jobs ORDER BY kind")).toMatchObject([
      { kind: "rescoring", requested_by: "schedule" },
      { id: recent },
      { kind: "monitoring", requested_by: "schedule" },
    ]),
  ).finally(() => (stop(), working));
  expect(await countOf(site, `job_parts WHERE job_id = ${ancient}`)).toBe(0);
});

test("a queue that cannot be read is not taken for an empty one", async () => {
  const site = await open(Installation.empty());
  await expect(claim(await site.store(), "tester")).rejects.toThrow('"pgboss.job" does not exist');
});

test("a daily task runs once a day, and again after a failure", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const days = [];
  const task = oncePerDay(async (_, day) => (days.push(day) === 1 ? Promise.reject(new Error("away")) : undefined));
  for (const time of ["01T00:01", "01T00:02", "01T23:59", "02T00:00"]) {
    vi.setSystemTime(`2026-03-${time}Z`);
    await task().catch(() => undefined);
  }
  expect(days).toEqual(["2026-03-01", "2026-03-01", "2026-03-02"]);
});

test("a running server stands down when a newer release migrates its database", async () => {
  const site = await open(Installation.empty());
  const api = await site.serveHere();
  const readiness = async () => (await fetch(new URL("/readyz", api.url))).json();
  expect(await readiness()).toEqual({ status: "ready" });
  await site.sql("INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES ('', '', '9999_later')");
  await eventually(async () => expect(await readiness()).toEqual({ status: "the store belongs to a newer release" }));
  expect(await outcomeOf(api.post(await site.token("admin"), "{ __typename }"))).toMatchObject({
    status: 503,
    code: "UNAVAILABLE",
  });
});

test("times and days are right in a database that keeps another zone and date style", async () => {
  const site = await open(Installation.empty());
  const [store, database] = [await site.store(), site.env.DATABASE_URL.split("/").at(-1)];
  await site.sql(
    `ALTER DATABASE ${database} SET TimeZone = 'Asia/Tokyo'; ALTER DATABASE ${database} SET DateStyle = 'German'`,
  );
  const later = store.limitedTo({});
  const startedAt = new Date("2026-03-01T10:00:00Z");
  const job = await later.prisma.job.create({
    data: { kind: "training", options: {}, requestedBy: "tester", startedAt },
  });
  await later.close();
  expect(job.startedAt).toEqual(startedAt);
  expect(await site.sql("SELECT date_part('epoch', started_at) * 1000 AS ms FROM jobs")).toEqual([
    { ms: startedAt.getTime() },
  ]);
});

test("a failure is logged without its row, position, token or password", () => {
  let line;
  const cause = new Error(
    'invalid input "45.464211,-9.19" from postgres://me:hunter2@127.0.0.1/db with eyJhbGc.eyJzdWI.c2ln',
  );
  const error = Object.assign(new Error("violates a constraint", { cause }), {
    code: "23514",
    detail: "Failing row contains (7, 45)",
  });
  createLog("error", { write: (text) => (line = text) }).error({ err: error }, "Failed.");
  expect(JSON.parse(line).err).toEqual({
    type: "Error",
    code: "23514",
    message: "violates a constraint",
    stack: expect.arrayContaining([expect.stringContaining("upkeep.slow.test.ts")]),
    cause: expect.objectContaining({
      message: 'invalid input "[number],[number]" from postgres://me:[password]@127.0.0.1/db with [token]',
    }),
  });
});
