import { createHash } from "node:crypto";
import { composeServices } from "@apollo/composition";
import { parse } from "graphql";
import { auditServer } from "graphql-http";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Installation } from "../support/installation.js";

let site, api, headers;
beforeAll(async () => {
  site = await Installation.empty();
  api = await site.serveHere();
  headers = { authorization: `Bearer ${await site.token("pricing")}` };
  const vehicles = ["ann", "bob"].map((name) => ({
    vehicleId: `${name}-car`,
    policyholderId: name,
    timeZone: "UTC",
    enrolledOn: "2025-01-01",
  }));
  await api.data(
    "ingest",
    "mutation ($vehicles: [VehicleInput!]!) { recordVehicles(input: { vehicles: $vehicles }) { stored } }",
    { vehicles },
  );
});
afterAll(() => site.close());

test("the graphql-http audit passes every MUST", async () => {
  const fetchFn = (url, init = {}) => fetch(url, { ...init, headers: { ...init.headers, ...headers } });
  const musts = (await auditServer({ url: api.url, fetchFn })).filter(({ name }) => name.startsWith("MUST"));
  expect(musts.length).toBeGreaterThan(10);
  expect(musts.filter(({ status }) => status !== "ok").map(({ name }) => name)).toEqual([]);
});

test.each([
  [{ query: "query a { __typename }", operationName: "b" }, 400, "OPERATION_RESOLUTION_FAILURE"],
  [{ query: "query ($id: ID!) { vehicle(id: $id) { id } }" }, 400, "BAD_USER_INPUT"],
  [{ query: "subscription { vehicles }" }, 200, "BAD_USER_INPUT"],
])("%j is the caller's fault", async (body, status, code) => {
  const request = { method: "POST", headers: { ...headers, "content-type": "application/json" } };
  const response = await fetch(api.url, { ...request, body: JSON.stringify(body) });
  expect([response.status, (await response.json()).errors[0].extensions]).toEqual([status, { code }]);
});

test("it composes with a policy system's subgraph, which refers to its vehicles and adds to them", async () => {
  const { _service } = await api.data("pricing", "{ _service { sdl } }");
  const policies = `extend schema @link(url: "https://specs.apollo.dev/federation/v2.3", import: ["@key", "@shareable"])
    type Query { policies: [Policy!]! policyPage: PageInfo }
    type Policy { number: ID! vehicle: Vehicle }
    type Vehicle @key(fields: "id") { id: ID! registration: String }
    type PageInfo @shareable { hasNextPage: Boolean! endCursor: String }`;
  const { errors, schema } = composeServices([
    { name: "telerisk", typeDefs: parse(_service.sdl) },
    { name: "policies", typeDefs: parse(policies) },
  ]);
  expect(errors?.map(({ message }) => message)).toBeUndefined();
  const fields = schema.toAPISchema().type("Vehicle").fields();
  expect(fields.map(({ name }) => name)).toEqual(expect.arrayContaining(["risk", "registration"]));
});

test("a router gets only the vehicles that the caller may see", async () => {
  const query =
    "query ($representations: [_Any!]!) { _entities(representations: $representations) { ... on Vehicle { id } } }";
  const representations = ["bob-car", "none", "ann-car"].map((id) => ({ __typename: "Vehicle", id }));
  const idsFor = async (who) => (await api.data(who, query, { representations }))._entities.map((each) => each?.id);
  expect(await idsFor("pricing")).toEqual(["bob-car", undefined, "ann-car"]);
  expect(await idsFor("customer:ann")).toEqual([undefined, undefined, "ann-car"]);
  expect((await api.ask("ingest", query, { representations })).errors[0].extensions.code).toBe("FORBIDDEN");
  expect((await api.ask("pricing", query, { representations: [7] })).errors[0].extensions.code).toBe("BAD_USER_INPUT");
});

test("a query that was sent once with its hash can be asked for by the hash alone", async () => {
  const query = '{ vehicle(id: "ann-car") { id } }';
  const extensions = JSON.stringify({
    persistedQuery: { version: 1, sha256Hash: createHash("sha256").update(query).digest("hex") },
  });
  const get = (parameters) => fetch(`${api.url}?${new URLSearchParams(parameters)}`, { headers });
  expect((await (await get({ extensions })).json()).errors[0].extensions.code).toBe("PERSISTED_QUERY_NOT_FOUND");
  await get({ extensions, query });
  const response = await get({ extensions });
  expect([await response.json(), response.headers.get("cache-control")]).toEqual([
    { data: { vehicle: { id: "ann-car" } } },
    "no-store",
  ]);
});
