import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startJob } from "../../src/jobs/start-job.js";
import { simulateObdLog } from "../../src/simulate/obd.js";
import { findClientProgram } from "../../src/store/embedded/programs.js";
import { tablesOfVehicles } from "../../src/workflows/rights/erase-vehicle.js";
import { DATED_SOURCES } from "../../src/workflows/rights/export-records.js";
import { engineOn, today } from "../pricing/support.js";
import { daysAfter, rating } from "../support/driving.js";
import { Installation } from "../support/installation.js";
import { track } from "../telemetry/tracks.js";

// One story, in order. The car had one holder until 20 days ago, and another since.
const [CAR, SELLER, BUYER] = ["car-7f3a", "seller-91c2", "buyer-4be8"];
const ago = (days) => daysAfter(today(), -days);
const drive = (days) =>
  track(
    1,
    [
      [2, 90],
      [2, 20],
    ],
    { from: `${ago(days)}T08:00Z` },
  ).map((point) => ({ ...point, vehicleId: CAR }));
const summary = (days) => ({
  vehicleId: CAR,
  startedAt: `${ago(days)}T12:00:00Z`,
  endedAt: `${ago(days)}T13:00:00Z`,
  distanceKm: 40,
  startLatitude: 45,
  startLongitude: 9,
});
let site, store, api, engine;

async function record(kind, type, rows, field = kind.toLowerCase()) {
  const mutation = `mutation ($rows: [${type}!]!) { record${kind}(input: { ${field}: $rows }) { stored unchanged rejections { reason } } }`;
  return (await api.data("ingest", mutation, { rows }))[`record${kind}`];
}

async function exported(who, args = "") {
  const records = [];
  for (let after, hasNextPage = true; hasNextPage;) {
    const query = `query ($after: String) { personalData(after: $after ${args}) { nodes { record data } pageInfo { hasNextPage endCursor } } }`;
    const { nodes, pageInfo } = (await api.data(who, query, { after })).personalData;
    records.push(...nodes);
    ({ hasNextPage, endCursor: after } = pageInfo);
  }
  return records;
}
const countOf = (records, kind) => records.filter(({ record }) => record === kind).length;
const audit = async (args) =>
  (await api.data("admin", `{ auditLog(${args}) { nodes { actor action vehicleId detail } } }`)).auditLog.nodes;

beforeAll(async () => {
  site = await Installation.trained();
  [store, api] = await Promise.all([site.store(), site.serve("serve --no-worker")]);
  engine = engineOn(api);
  for (const [policyholderId, days] of [
    [SELLER, 200],
    [BUYER, 20],
  ])
    await record("Vehicles", "VehicleInput", [
      { vehicleId: CAR, timeZone: "UTC", policyholderId, enrolledOn: ago(days) },
    ]);
  const parked = (days) =>
    track(1, [[100, 0]], { from: `${ago(days)}T20:00Z` }).map((point) => ({ ...point, vehicleId: CAR }));
  await record("Points", "PointInput", [...drive(100), ...parked(90), ...drive(30), ...drive(3)]);
  await record("Trips", "TripInput", [...Array.from({ length: 40 }, (_, day) => summary(89 - day)), summary(2)]);
  await record("Claims", "ClaimInput", [{ claimId: "claim-1", vehicleId: CAR, occurredOn: ago(60) }]);
  const log = simulateObdLog({ vehicleId: CAR, startedAt: Date.parse(`${ago(95)}T08:00Z`), seed: 1 });
  await record("ObdSamples", "ObdSampleInput", log, "samples");
});
afterAll(() => site.close());

test("each holder's export has all of their own time with the car, and none of the other's", async () => {
  await engine.quote(CAR, { asOf: ago(40), idempotencyKey: `${CAR} for ${SELLER}` });
  const [sellers, buyers] = [await exported(`customer:${SELLER}`), await exported(`customer:${BUYER}`)];
  const counts = (records) =>
    ["enrolment", "trip", "point", "claim", "quote", "obd_drive"].map((kind) => countOf(records, kind));
  expect(counts(sellers)).toEqual([1, 42, 241 + 6_001 + 241, 1, 1, 1]);
  expect(counts(buyers)).toEqual([1, 2, 241, 0, 0, 0]);
  expect(Math.min(countOf(sellers, "obd_sample"), countOf(sellers, "event"), countOf(sellers, "day"))).toBeGreaterThan(
    0,
  );
  expect(JSON.stringify(sellers)).not.toContain(BUYER);
  expect(await exported("customer:nobody")).toEqual([]);
  await expect(exported(`customer:${BUYER}`, `, policyholderId: "${SELLER}"`)).rejects.toThrow("their own data");
  await expect(exported("underwriter", `, policyholderId: "${SELLER}"`)).rejects.toThrow("FORBIDDEN");

  await site.json(`export --vehicle ${CAR} --out all.jsonl`);
  const whole = readFileSync(`${site.folder}/all.jsonl`, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(counts(whole)).toEqual(counts([...sellers, ...buyers]));
});

test("no table of a vehicle's data is left out of the export", async () => {
  const [standing, notPersonal] = [["enrolments", "quote_subjects"], ["obd_vehicles"]];
  expect(await tablesOfVehicles(store)).toEqual(
    [...DATED_SOURCES.map(({ table }) => table), ...standing, ...notPersonal].sort(),
  );
});

test("whoever reads a position is in the audit log, once a request, as is whoever changes a plan or a model", async () => {
  const read = (who, fields) => api.ask(who, `{ vehicle(id: "${CAR}") { trips { nodes { ${fields} } } } }`);
  await read("admin:quiet", "distanceKm");
  await read("underwriter:refused", "start { latitude }");
  await read("admin:ends", "start { latitude } end { latitude }");
  await read("admin:events", "events { position { latitude } }");
  await read(`customer:${BUYER}`, "path { latitude }");
  expect((await audit("action: POSITIONS_READ")).map(({ actor, vehicleId }) => [actor, vehicleId])).toEqual(
    [BUYER, "events", "ends"].map((actor) => [actor, CAR]),
  );

  const id = await engine.activate({});
  await engine.rollBack();
  expect((await audit("first: 3")).map(({ action, detail }) => [action, detail])).toEqual(
    ["PLAN_ROLLED_BACK", "PLAN_ACTIVATED", "PLAN_DRAFTED"].map((action) => [action, id]),
  );
  expect(await audit("action: MODEL_PROMOTED")).toMatchObject([
    { actor: "tester", detail: expect.stringMatching(/^risk-/) },
  ]);
  expect((await api.ask("underwriter", "{ auditLog { nodes { id } } }")).errors[0].extensions.code).toBe("FORBIDDEN");
});

test("after the retention period positions are dropped and refused, and every sum stays", async () => {
  const sums = async () => ({
    days: await site.sql("SELECT * FROM daily_totals WHERE vehicle_id = $1 ORDER BY date", [CAR]),
    risk: await rating(api, CAR, ago(45)),
    style: await api.data(
      "admin",
      `{ vehicle(id: "${CAR}") { drivingStyle(asOf: "${ago(40)}") { ... on DrivingStyle { urbanAggressiveness } } } }`,
    ),
  });
  const before = await sums();
  const set = (days) => api.data("admin", `mutation { setPositionRetention(days: ${days}) { days keptFrom } }`);
  await expect(set(1)).rejects.toThrow("from 7 to");
  expect(await set(45)).toEqual({ setPositionRetention: { days: 45, keptFrom: ago(45) } });

  expect((await record("Trips", "TripInput", [summary(89)])).unchanged).toBe(1);
  await set(null);
  const { stored, rejections } = await record("Points", "PointInput", [drive(100)[5], drive(44)[0]]);
  expect([stored, rejections]).toEqual([1, [{ reason: "TOO_OLD" }]]);
  const placed = (await exported("admin", `, vehicleId: "${CAR}"`)).filter(
    ({ data }) => data.latitude ?? data.start_latitude ?? data.rpm,
  );
  expect(
    new Set(placed.map(({ data }) => (data.recorded_at ?? data.started_at ?? data.occurred_at).slice(0, 10))),
  ).toEqual(new Set([44, 30, 3, 2].map(ago)));

  // A corrected zone rebuilds everything. Iceland keeps UTC all year.
  await record("Vehicles", "VehicleInput", [{ vehicleId: CAR, timeZone: "Atlantic/Reykjavik" }]);
  const after = await sums();
  expect(after.days.filter(({ date }) => !date.toISOString().startsWith(ago(44)))).toEqual(before.days);
  expect(after.style).toEqual(before.style);
  expect(after.risk).toEqual({ ...before.risk, probability: expect.any(Number) });
  expect(after.risk.probability).toBe(before.risk.probability);
});

test("erasure waits for cover to end, and then leaves neither the car's id nor its holders' anywhere", async () => {
  const quote = await engine.quote(CAR, { asOf: null, idempotencyKey: `${CAR} for ${BUYER}` });
  await engine.accept(quote.id, daysAfter(today(), 10));
  expect(await engine.erase(CAR)).toEqual({ code: "CONFLICT", message: expect.stringContaining(quote.id) });
  await record("Vehicles", "VehicleInput", [{ vehicleId: CAR, timeZone: "UTC", withdrawnOn: ago(1) }]);
  const span = `startsAt: "${ago(2)}T00:00:00Z", endsAt: "${ago(1)}T00:00:00Z", reason: "${BUYER} lent it out"`;
  await api.data(
    `customer:${BUYER}`,
    `mutation { requestExclusion(input: { vehicleId: "${CAR}", ${span} }) { __typename } }`,
  );
  await startJob(store, "rescoring", { vehiclesPerPart: 1 }, "tester");
  await site.sql("UPDATE jobs SET error = $1", [`It failed on ${CAR}.`]);

  const [{ key, major }] = await site.sql(
    "SELECT key, current_setting('server_version_num')::int / 10000 AS major FROM vehicles WHERE id = $1",
    [CAR],
  );
  const idsInDump = async () => {
    const program = findClientProgram("pg_dump", process.env.TELERISK_POSTGRES_BIN, major);
    const { stdout } = await promisify(execFile)(program, [site.env.DATABASE_URL], { maxBuffer: 2 ** 30 });
    return [CAR, SELLER, BUYER].filter((id) => stdout.includes(id));
  };
  expect(await idsInDump()).toEqual([CAR, SELLER, BUYER]);
  expect(
    (await api.ask("underwriter", `mutation { eraseVehicle(input: { vehicleId: "${CAR}" }) { __typename } }`)).errors[0]
      .extensions.code,
  ).toBe("FORBIDDEN");
  expect(await engine.erase(CAR)).toEqual({ erasedAt: expect.any(String) });

  expect(await idsInDump()).toEqual([]);
  for (const table of await tablesOfVehicles(store))
    expect(await site.sql(`SELECT FROM ${table} WHERE vehicle_key = $1`, [key])).toEqual([]);
  const kept = await api.data(
    "pricing",
    `{ vehicle(id: "${CAR}") { id } quote(id: "${quote.id}") { premium vehicle { id } replay { matches } reasons { text } } }`,
  );
  expect(kept).toEqual({ vehicle: null, quote: { premium: quote.premium, vehicle: null, replay: null, reasons: [] } });
  expect((await audit("action: POSITIONS_READ")).map(({ actor, vehicleId }) => [actor, vehicleId])).toEqual([
    ["events", null],
    ["ends", null],
  ]);
  expect((await engine.erase(CAR)).code).toBe("NOT_FOUND");
});
