import { afterAll, beforeAll, expect, test } from "vitest";
import { fencedStore, LeaseLost } from "../../src/jobs/fenced-store.js";
import { storeModel } from "../../src/models/registry.js";
import { Installation } from "../support/installation.js";
import { countOf, jobLike } from "./support.js";

let site, server;
beforeAll(async () => {
  site = await Installation.empty();
  server = await site.serve("serve --no-worker");
});
afterAll(() => site.close());

const start = async (mutation) => (await server.data("admin:ada", `mutation { job: ${mutation} { id } }`)).job.id;
const cancel = async (id) => {
  const query = `mutation ($id: ID!) { cancelJob(id: $id) { ... on Job { state } ... on Problem { code } } }`;
  return (await server.data("admin", query, { id })).cancelJob;
};

test.each(["pricing", "underwriter", "customer:holder", "ingest"])("%s may do nothing with jobs", async (role) => {
  for (const query of [
    ...["Training", "Rescoring", "Rebuilding", "Monitoring"].map((kind) => `mutation { start${kind} { id } }`),
    'mutation { cancelJob(id: "1") { __typename } }',
    '{ job(id: "1") { id } }',
    "{ jobs { nodes { id } } }",
  ]) {
    expect((await server.ask(role, query)).errors, query).toMatchObject([{ extensions: { code: "FORBIDDEN" } }]);
  }
});

test("monitoring and metrics are for those who may read the book", async () => {
  const metrics = (token) => fetch(new URL("/metrics", server.url), { headers: { authorization: `Bearer ${token}` } });
  expect((await metrics("none")).status).toBe(401);
  for (const [role, status] of Object.entries({ pricing: 200, underwriter: 200, customer: 403, ingest: 403 })) {
    expect((await metrics(await site.token(role, "someone"))).status, role).toBe(status);
    for (const query of ["{ monitoring { id } }", "{ monitoringHistory { nodes { id } } }"]) {
      const { errors } = await server.ask(`${role}:someone`, query);
      expect(errors?.[0].extensions.code, role).toBe(status === 403 ? "FORBIDDEN" : undefined);
    }
  }
});

test("jobs are paged newest first, and can be cancelled while queued", async () => {
  const ids = [];
  for (const seed of [null, 2, 3]) ids.unshift(await start(`startTraining(seed: ${seed}, labels: SAME_WINDOW)`));
  const query = `query ($after: String) { jobs(kind: TRAINING, first: 2, after: $after) {
    nodes { id state requestedBy } pageInfo { hasNextPage endCursor } } }`;
  const first = (await server.data("admin", query)).jobs;
  const second = (await server.data("admin", query, { after: first.pageInfo.endCursor })).jobs;
  expect([...first.nodes, ...second.nodes]).toEqual(ids.map((id) => ({ id, state: "QUEUED", requestedBy: "ada" })));
  expect([first.pageInfo.hasNextPage, second.pageInfo.hasNextPage]).toEqual([true, false]);
  expect(await site.sql("SELECT options FROM jobs WHERE id = $1", [ids[2]])).toEqual([
    { options: { labels: "same-window" } },
  ]);

  for (const id of [...ids, ids[0]]) expect(await cancel(id)).toEqual({ state: "CANCELLED" });
  for (const id of ["999", "99999999999", "x"]) expect(await cancel(id)).toEqual({ code: "NOT_FOUND" });
});

test("options out of range are refused", async () => {
  const { errors } = await server.ask("admin", "mutation { startRescoring(vehiclesPerPart: 0) { id } }");
  expect(errors).toMatchObject([{ message: expect.stringContaining("vehiclesPerPart is 0") }]);
});

test("a fault is tried three times and tells only the log; a book with no model is still rescored", async () => {
  await site.json(["import", "vehicles", site.write("vehicles.csv", [{ vehicle_id: "a", time_zone: "UTC" }])]);
  await site.sql("ALTER TABLE day_blocks RENAME TO mislaid");
  const [faulty, rescoring] = [await start("startRebuilding"), await start("startRescoring")];
  const worker = site.start("worker");
  await jobLike(site, faulty, {
    state: "failed",
    attempts: 3,
    error: "The job failed 3 times; the worker's log has the cause.",
  });
  expect(worker.output.stderr).toContain("day_blocks");

  const query = `{ job(id: ${rescoring}) { result { ... on RescoringOutcome { model { version } statuses { status vehicles } } } } }`;
  expect((await server.data("admin", query)).job.result).toEqual({
    model: null,
    statuses: [{ status: "NO_MODEL", vehicles: 1 }],
  });
  expect(await cancel(rescoring)).toEqual({ code: "CONFLICT" });
});

test("the fence also covers a write outside a transaction, such as storing a model", async () => {
  const store = await site.store();
  const storeIf = (mayCommit) =>
    storeModel(
      fencedStore(store, async () => mayCommit),
      { kind: "risk" },
      new Uint8Array(1),
    );
  await expect(storeIf(false)).rejects.toThrow(LeaseLost);
  expect(await countOf(site, "models")).toBe(0);
  await storeIf(true);
  expect(await countOf(site, "models")).toBe(1);
});
