import { execute, parse } from "graphql";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Viewer } from "../../src/api/auth/roles.js";
import { compile } from "../../src/api/execution/compile.js";
import { Loaders } from "../../src/api/loaders.js";
import { schema } from "../../src/api/schema.js";
import { SharedReads } from "../../src/api/shared-reads.js";
import { Installation } from "../support/installation.js";
import { everyFieldOf, idOf, PRICE } from "./support.js";

let site, store, shared;
beforeAll(async () => {
  site = await Installation.trained();
  store = await site.store();
  shared = new SharedReads(store);
});
afterAll(() => site.close());

const compiled = (document) => compile(schema, document, document.definitions[0]);

test("compiled code gives what graphql-js gives, for every field of a vehicle", async () => {
  const viewer = new Viewer("tester", ["admin"]);
  const context = () => ({ viewer, store, loaders: new Loaders(store, shared, viewer) });
  const variableValues = { ids: [idOf(1), "none", idOf(2)] };
  const { selections } = parse(everyFieldOf(schema.getType("Vehicle"), 3)).definitions[0].selectionSet;
  for (const { loc } of selections) {
    const field = loc.source.body.slice(loc.start, loc.end);
    const document = parse(`query ($ids: [ID!]!) { vehiclesByIds(ids: $ids) { ${field} } }`);
    const expected = await execute({ schema, document, contextValue: context(), variableValues });
    expect(expected.errors, field).toBeUndefined();
    const answer = await (await compiled(document)).query(undefined, context(), variableValues);
    expect(JSON.stringify(answer), field).toBe(JSON.stringify(expected));
  }
});

test("a query in much use gives the same answers and errors as at first", async () => {
  const api = await site.serveHere();
  const query = `query ($id: ID!, $first: Int) { vehicle(id: $id) { ${PRICE} trips(first: $first) { nodes { id } } } }`;
  const cases = [
    ["admin", { id: idOf(1), first: 2 }],
    ["admin", { id: idOf(1), first: "2" }],
    ["admin", { id: idOf(1), first: -1 }],
    ["pricing", { id: idOf(1), first: 2 }],
  ];
  const atFirst = await Promise.all(cases.map(([who, variables]) => api.ask(who, query, variables)));
  expect(atFirst.map(({ errors }) => errors?.[0].extensions.code)).toEqual([
    undefined,
    "BAD_USER_INPUT",
    "BAD_USER_INPUT",
    "FORBIDDEN",
  ]);
  for (const [index, [who, variables]] of cases.entries()) {
    await Promise.all(Array.from({ length: 25 }, () => api.data("admin", query, { id: "none", first: 1_000 })));
    expect(await api.ask(who, query, variables)).toEqual(atFirst[index]);
  }
});

test.for([
  'mutation { cancelJob(id: "1") { __typename } }',
  '{ compareModels(candidate: "a") { __typename } }',
  "{ __proto__: __typename }",
  "query ($a: Boolean!) { __typename @skip(if: $a) }",
])("%s is never compiled", async (text) => {
  expect(await compiled(parse(text))).toBeNull();
});
