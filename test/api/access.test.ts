import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { dailyTrips, rating, RISK } from "../support/driving.js";
import { Installation } from "../support/installation.js";

let site, api;
const PLACE = { start_latitude: 45.5, start_longitude: 9.25 };

const EXCLUDE = `mutation ($id: ID!, $from: DateTime!, $to: DateTime!) {
  requestExclusion(input: { vehicleId: $id, startsAt: $from, endsAt: $to, reason: "lent" }) { ... on Exclusion { id status } ... on Problem { code } } }`;

beforeAll(async () => {
  site = await Installation.trained();
  const vehicle = (vehicle_id, policyholder_id, enrolled_on, base_premium) => ({
    vehicle_id,
    time_zone: "UTC",
    policyholder_id,
    enrolled_on,
    base_premium,
  });
  site.write("vehicles.csv", [
    vehicle("car", "holder", "2025-01-01", 500),
    vehicle("sold", "seller", "2025-01-01", 777),
    vehicle("twin", "buyer", "2025-06-01", 400),
  ]);
  site.write("sale.csv", [vehicle("sold", "buyer", "2025-06-01", 400)]);
  const lastDrive = {
    ...dailyTrips("sold", "2025-05-31", 1, 200, PLACE)[0],
    started_at: "2025-05-31T23:00:00Z",
    ended_at: "2025-06-01T01:00:00Z",
  };
  site.write("trips.csv", [
    ...dailyTrips("car", "2025-03-01", 60, 30, PLACE),
    ...[...dailyTrips("sold", "2025-03-01", 92, 120, { ...PLACE, speeding_count: 12 }), lastDrive],
    ...["sold", "twin"].flatMap((id) => dailyTrips(id, "2025-06-03", 40, 8, PLACE)),
  ]);
  site.write("claims.csv", [{ claim_id: "sellers", vehicle_id: "sold", occurred_on: "2025-05-01" }]);
  for (const kind of ["vehicles", "trips", "claims"]) await site.json(`import ${kind} ${kind}.csv`);
  api = await site.serve("serve --no-worker");
  await api.data("customer:seller", EXCLUDE, { id: "sold", from: "2025-04-01T00:00:00Z", to: "2025-04-02T00:00:00Z" });
  // So that the seller's risk is in the server's cache when the buyer asks.
  await rating(api, "sold", "2025-05-20");
  await site.json("import vehicles sale.csv");
});
afterAll(() => site.close());

describe("the role table", () => {
  const ofCar = (fields) => `{ vehicle(id: "car") { ${fields} } }`;
  const write = (kind) => `mutation { record${kind}(input: { ${kind.toLowerCase()}: [] }) { stored } }`;
  const READERS = "pricing underwriter customer admin";
  const TABLE = [
    [ofCar("id"), READERS],
    [`{ vehiclesByIds(ids: ["car"]) { id } }`, READERS],
    ["{ vehicles(first: 1) { nodes { id } } }", READERS],
    [ofCar(`risk(asOf: "2025-05-01") { ${RISK} }`), READERS],
    [ofCar("premiumAdjustment { factor }"), READERS],
    [ofCar(`dailyAggregates(from: "2025-03-01", to: "2025-03-02") { date }`), READERS],
    [ofCar("trips { totalCount }"), "underwriter customer admin"],
    [ofCar("claims { id }"), "underwriter customer admin"],
    [ofCar("exclusions { id }"), "underwriter customer admin"],
    [ofCar("trips { nodes { start { latitude } } }"), "customer admin"],
    [ofCar("trips { nodes { end { latitude } } }"), "customer admin"],
    [EXCLUDE, "customer admin", { id: "car", from: "2025-01-02T00:00:00Z", to: "2025-01-03T00:00:00Z" }],
    [`mutation { decideExclusion(input: { exclusionId: "none", grant: true }) { __typename } }`, "underwriter admin"],
    ["{ waitingExclusions { nodes { id } } }", "underwriter admin"],
    ["{ models { version } }", "pricing underwriter admin"],
    [ofCar(`risk(asOf: "2025-05-01") { ... on RiskAssessment { model { auc } } }`), "pricing underwriter admin"],
    ...["Vehicles", "Trips", "Points", "Claims"].map((kind) => [write(kind), "ingest admin"]),
  ];

  test.for(TABLE)("%s is for %s", async ([query, allowed, variables]) => {
    for (const role of ["pricing", "underwriter", "customer", "ingest", "admin"]) {
      const { errors } = await api.ask(`${role}:holder`, query, variables);
      expect(errors?.[0].extensions.code, role).toBe(allowed.includes(role) ? undefined : "FORBIDDEN");
    }
  });

  test("a forbidden field is null, and the rest is answered", async () => {
    const { data } = await api.ask("underwriter", ofCar("trips(first: 1) { nodes { distanceKm start { latitude } } }"));
    expect(data.vehicle.trips.nodes).toEqual([{ distanceKm: 30, start: null }]);
  });
});

test("to a customer, another's vehicle is like an unknown one", async () => {
  const data = await api.data(
    "customer:holder",
    `{ vehiclesByIds(ids: ["twin", "car", "nothing"]) { id } vehicles { nodes { id } } }`,
  );
  expect(data).toEqual({ vehiclesByIds: [null, { id: "car" }, null], vehicles: { nodes: [{ id: "car" }] } });
  const asked = await api.data("customer:holder", EXCLUDE, {
    id: "twin",
    from: "2025-06-05T00:00:00Z",
    to: "2025-06-06T00:00:00Z",
  });
  expect(asked.requestExclusion).toEqual({ code: "NOT_FOUND" });
});

describe("after a change of owner", () => {
  const everything = (id) => `{ vehicle(id: "${id}") {
    enrolments { policyholderId enrolledOn basePremium } claims { id } exclusions { id }
    trips(statuses: [COUNTED, OVERLAPPED, EXCLUDED, WITHDRAWN]) { totalCount nodes { startedAt } }
    dailyAggregates(from: "2000-01-01", to: "2030-01-01") { date distanceKm }
    riskHistory(from: "2025-04-20", to: "2025-10-17") { risk { ${RISK} } }
    then: premiumAdjustment(asOf: "2025-05-20") { factor premium } now: premiumAdjustment(asOf: "2025-07-13") { factor premium }
    whatIf(asOf: "2025-05-20", changes: []) { risk { ${RISK} } premiumAdjustment { premium } } } }`;

  test("the buyer sees, and is priced on, just what a new car with the same driving has", async () => {
    const sold = await api.data("customer:buyer", everything("sold"));
    expect(sold).toEqual(await api.data("customer:buyer", everything("twin")));
    expect(sold.vehicle.trips.totalCount).toBe(40);
    expect(await rating(api, "sold", "2025-07-13")).toEqual(await rating(api, "twin", "2025-07-13"));
  });

  test("the buyer cannot reach the seller's exclusion by asking for its span", async () => {
    const asked = await api.data("customer:buyer", EXCLUDE, {
      id: "sold",
      from: "2025-04-01T00:00:00Z",
      to: "2025-04-02T00:00:00Z",
    });
    expect(asked.requestExclusion).toEqual({ code: "NOT_ENROLLED" });
  });

  test("the seller no longer has it, and an underwriter sees both", async () => {
    expect(await api.data("customer:seller", `{ vehicle(id: "sold") { id } vehicles { nodes { id } } }`)).toEqual({
      vehicle: null,
      vehicles: { nodes: [] },
    });
    const { vehicle } = await api.data("underwriter", everything("sold"));
    expect([vehicle.trips.totalCount, vehicle.claims.length, vehicle.exclusions.length]).toEqual([133, 1, 1]);
  });
});

test("an exclusion changes nothing until an underwriter grants it, and can be taken back", async () => {
  const days = async () =>
    (
      await api.data(
        "pricing",
        `{ vehicle(id: "car") { dailyAggregates(from: "2025-03-01", to: "2025-03-05") { date } } }`,
      )
    ).vehicle.dailyAggregates.length;
  const { id } = (
    await api.data("customer:holder", EXCLUDE, { id: "car", from: "2025-03-02T00:00:00Z", to: "2025-03-04T00:00:00Z" })
  ).requestExclusion;
  const decide = (grant) =>
    api.data(
      "underwriter",
      `mutation { decideExclusion(input: { exclusionId: "${id}", grant: ${grant} }) { __typename } }`,
    );
  const waiting = await api.data("underwriter", "{ waitingExclusions { nodes { id vehicle { id } } } }");
  expect(waiting.waitingExclusions.nodes.at(-1)).toEqual({ id, vehicle: { id: "car" } });
  expect(await days()).toBe(5);
  await decide(true);
  expect(await days()).toBe(3);
  await decide(false);
  expect(await days()).toBe(5);
});

test("pages follow each other with nothing lost or repeated", async () => {
  async function walk(query, connectionOf) {
    const nodes = [];
    for (let after = null; ;) {
      const page = connectionOf(await api.data("admin", `query ($after: String) { ${query} }`, { after }));
      nodes.push(...page.nodes.flatMap(Object.values));
      if (!page.pageInfo.hasNextPage) return nodes;
      after = page.pageInfo.endCursor;
    }
  }
  const PAGE = "pageInfo { hasNextPage endCursor }";
  const ids = await walk(`vehicles(after: $after) { nodes { id } ${PAGE} }`, (data) => data.vehicles);
  const starts = await walk(
    `vehicle(id: "car") { trips(first: 20, after: $after) { nodes { startedAt } ${PAGE} } }`,
    (data) => data.vehicle.trips,
  );
  expect([ids.length, starts.length]).toEqual([403, 60]);
  expect([ids, starts]).toEqual([[...new Set(ids)].sort(), [...new Set(starts)].sort().reverse()]);
});
