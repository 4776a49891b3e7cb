import { getIntrospectionQuery } from "graphql";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { oneAtATime } from "../../src/api/one-at-a-time.js";
import { schema } from "../../src/api/schema.js";
import { readSettings } from "../../src/common/settings.js";
import { countOf, eventually, holdWrites } from "../jobs/support.js";
import { Installation } from "../support/installation.js";
import { everyFieldOf, outcomeOf, PRICE, PRICES } from "./support.js";

let site, api, admin;
beforeAll(async () => {
  site = await Installation.empty();
  [api, admin] = [await site.serveHere(), await site.token("admin")];
});
afterAll(() => site.close());

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const many = (count, make) => times(count, make).join(" ");
const ENROL = `mutation ($id: ID!) { recordVehicles(input: { vehicles: [{ vehicleId: $id, timeZone: "UTC", enrolledOn: "2025-01-01" }] }) { stored } }`;
const SERVED = { status: 200, code: undefined, message: undefined };

test.for(
  Object.entries({
    introspection: () => [getIntrospectionQuery({ inputValueDeprecation: true, schemaDescription: true })],
    "1,000 prices": () => [PRICES, { ids: times(1_000, String) }],
    "a page of 1,000 prices": () => [`{ vehicles(first: 1000) { nodes { ${PRICE} } } }`],
    "every field of a vehicle": () => [`{ vehicle(id: "a") ${everyFieldOf(schema.getType("Vehicle"), 4)} }`],
  }),
)("the limits let through %s", async ([, request]) => {
  expect(await outcomeOf(api.post(admin, ...request()))).toEqual(SERVED);
});

const HISTORIES = `vehiclesByIds(ids: $ids) { riskHistory(from: "2025-01-01", to: "2025-12-31", everyDays: 1) { risk { __typename } } }`;
const NESTED_PAGES = "vehicles(first: $n) { nodes { trips(first: $n) { nodes { id } } } }";

test.for([
  ["depth may be 20", `{ ${"a { ".repeat(20)} a ${"} ".repeat(21)}`],
  ["depth may be 20", `{ a(b: ${"[".repeat(40_000)}`],
  ["aliases may be 100", `{ ${many(101, (n) => `a${n}: __typename`)} }`],
  ["fields may be 2,000", `{ ${many(2_001, (n) => `a${n}`)} }`],
  ["repeats in one place may be 100", `{ __typename } fragment unused on Query { ${"__typename ".repeat(101)} }`],
  ["repeats in one place may be 10", `{ ${many(11, () => 'vehicle(id: "a") { id }')} }`],
  ["spreads may be 300", `{ ...f0 } ${many(40, (n) => `fragment f${n} on Query { ...f${n + 1} ...f${n + 1} }`)}`],
  ["tokens may be 50,000", `{ vehiclesByIds(ids: [${"1 ".repeat(50_000)}]) { id } }`],
  ["characters may be 500,000", `{ __typename } #${"a".repeat(500_000)}`],
  ["may be 36,600", '{ vehicle(id: "a") { dailyAggregates(from: "1000-01-01", to: "9000-01-01") { date } } }'],
  ["may cost 500,000", `query ($n: Int) { ${NESTED_PAGES} }`, { n: 1_000 }],
  ["may cost 500,000", `query ($n: Int = 1000) { ${NESTED_PAGES} }`],
  ["may cost 500,000", `query ($ids: [ID!]!) { ${HISTORIES} }`, { ids: times(100, String) }],
])("a request is refused, since its %s", async ([limit, query, variables]) => {
  expect(await outcomeOf(api.post(admin, query, variables))).toEqual({
    status: 400,
    code: "LIMIT_EXCEEDED",
    message: expect.stringContaining(`${limit} at most`),
  });
});

test("a document's cost follows its variables each time", async () => {
  const statuses = [];
  for (const n of [10, 1_000, 10])
    statuses.push((await api.post(admin, `query ($n: Int) { ${NESTED_PAGES} }`, { n })).status);
  expect(statuses).toEqual([200, 400, 200]);
});

test("a GET has the same limits, and a batch of operations is refused", async () => {
  const headers = { authorization: `Bearer ${admin}`, "content-type": "application/json" };
  const query = `{ ${many(101, (n) => `a${n}: __typename`)} }`;
  expect(await outcomeOf(fetch(`${api.url}?${new URLSearchParams({ query })}`, { headers }))).toMatchObject({
    code: "LIMIT_EXCEEDED",
  });
  const body = JSON.stringify([{ query: "{ __typename }" }]);
  expect(await outcomeOf(fetch(api.url, { method: "POST", headers, body }))).toMatchObject({
    status: 400,
    message: expect.stringContaining("batching"),
  });
});

test("a caller past the rate is told when to come back, and others are served", async () => {
  const limited = await site.serveHere({ TELERISK_RATE_LIMIT: "0.01" });
  const [greedy, other] = await Promise.all(["greedy", "other"].map((name) => site.token("pricing", name)));
  const responses = [];
  for (const token of [greedy, greedy, other]) responses.push(await limited.post(token, "{ __typename }"));
  expect(responses.map(({ status, headers }) => [status, headers.get("retry-after")])).toEqual([
    [200, null],
    [429, "1"],
    [200, null],
  ]);
});

test("a caller whose writes are all stuck stalls no one, and leaves no place taken by hanging up", async () => {
  const { release, writers } = await holdWrites(site, "vehicles");
  const hangUp = new AbortController();
  const headers = {
    authorization: `Bearer ${await site.token("ingest", "stuck")}`,
    "content-type": "application/json",
  };
  const stuck = times(80, (id) =>
    fetch(api.url, {
      method: "POST",
      headers,
      body: JSON.stringify({ query: ENROL, variables: { id } }),
      signal: hangUp.signal,
    }).catch(() => undefined),
  );
  const metrics = async () =>
    (await fetch(new URL("/metrics", api.url), { headers: { authorization: `Bearer ${admin}` } })).text();
  await eventually(async () => expect(await metrics()).toContain('telerisk_lane_waiting{lane="all"} 16'));
  await writers(4);
  expect(await api.data("pricing", '{ vehicle(id: "none") { id } }')).toEqual({ vehicle: null });
  hangUp.abort();
  await Promise.all(stuck);
  await release();
  await eventually(async () => expect(await metrics()).not.toMatch(/telerisk_lane_\w+{.*} [^0]/));
});

test("a body of unstated length is served, and gives back its place", async () => {
  const headers = { authorization: `Bearer ${admin}`, "content-type": "application/json" };
  for (const padding of [0, 0, 0, 200_000, 200_000, 200_000]) {
    const body = new Blob([JSON.stringify({ query: "{ __typename }" }), " ".repeat(padding)]).stream();
    expect(await outcomeOf(fetch(api.url, { method: "POST", headers, body, duplex: "half" }))).toEqual(SERVED);
  }
});

describe("time", () => {
  test("a statement past the limit is cancelled in Postgres too, and writes nothing", async () => {
    const hasty = await site.serveHere({ TELERISK_STATEMENT_SECONDS: "1" });
    const { release, writers } = await holdWrites(site, "vehicles");
    expect(await outcomeOf(hasty.post(admin, ENROL, { id: "late" }))).toMatchObject({ code: "TIMEOUT" });
    await writers(0);
    await release();
    expect(await countOf(site, "vehicles WHERE id = 'late'")).toBe(0);
    expect(await outcomeOf(hasty.post(admin, ENROL, { id: "late" }))).toEqual(SERVED);
  });

  test("work on the whole book has no such limit, and is done one piece at a time", async () => {
    const limited = (await site.store()).limitedTo({ seconds: 0.05 });
    const first = oneAtATime(limited, ({ sql }) => sql.query("SELECT pg_sleep(0.2)"));
    await expect(oneAtATime(limited, async () => 2)).rejects.toMatchObject({ extensions: { code: "BUSY" } });
    expect((await first).rowCount).toBe(1);
    expect(await oneAtATime(limited, async () => 3)).toBe(3);
    await limited.close();
  });
});

test("CORS is closed unless opened, and then only to the origins named", async () => {
  const opened = await site.serveHere({ TELERISK_CORS_ORIGINS: "https://portal.example, https://app.example" });
  const allowed = async ({ url }, origin) => {
    const headers = {
      origin,
      "access-control-request-method": "POST",
      "access-control-request-headers": "authorization",
    };
    return (await fetch(url, { method: "OPTIONS", headers })).headers.get("access-control-allow-origin");
  };
  expect(await allowed(api, "https://app.example")).toBeNull();
  expect(await allowed(opened, "https://app.example")).toBe("https://app.example");
  expect(await allowed(opened, "https://other.example")).toBeNull();
});

test.for([
  ["TELERISK_RATE_LIMIT", "off"],
  ["TELERISK_STATEMENT_SECONDS", "-1"],
  ["TELERISK_CORS_ORIGINS", "https://app.example/"],
  ["TELERISK_LOG_LEVEL", "loud"],
  ["TELERISK_JWT_ROLE_NAMES", "admin"],
])("%s=%s is refused by name", ([name, value]) => {
  expect(() => readSettings({ [name]: value })).toThrow(`${name} has "${value}"`);
});
