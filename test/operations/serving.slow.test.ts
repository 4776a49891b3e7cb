import { execFileSync, spawnSync } from "node:child_process";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { packageFile } from "../../src/common/package-file.js";
import { eventually, holdWrites, open } from "../jobs/support.js";
import { Installation } from "../support/installation.js";
import { standIn } from "./support.js";

const ENROL = `mutation { recordVehicles(input: { vehicles: [{ vehicleId: "car", timeZone: "UTC", enrolledOn: "2025-01-01" }] }) { stored } }`;
const RECORD = "mutation Track($points: [PointInput!]!) { recordPoints(input: { points: $points }) { stored } }";
const TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";

test("a failure can be followed from the answer to the log and the trace, none of which holds a secret", async () => {
  const exported = [];
  const collector = await standIn(async (request, response) => {
    exported.push(await text(request));
    response.end("{}");
  });
  const site = await open(Installation.empty());
  Object.assign(site.env, { TELERISK_LOG_LEVEL: "info", OTEL_EXPORTER_OTLP_ENDPOINT: collector });
  const [server, token] = [await site.serve("serve --no-worker"), await site.token("admin", "ada")];
  await server.data("admin", ENROL);
  await site.sql(`CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'hidden_table holds 45.46421'; END $$;
    CREATE TRIGGER fail BEFORE UPDATE ON vehicles EXECUTE FUNCTION fail()`);

  const points = [{ vehicleId: "car", recordedAt: "2025-02-01T10:00:00Z", latitude: 45.46421, longitude: 9.19033 }];
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  const response = await fetch(server.url, {
    method: "POST",
    headers: { ...headers, "x-request-id": "from-the-proxy", traceparent: `00-${TRACE}-00f067aa0ba902b7-01` },
    body: JSON.stringify({ query: RECORD, variables: { points } }),
  });
  expect(response.headers.get("x-request-id")).toBe("from-the-proxy");
  expect((await response.json()).errors).toMatchObject([
    {
      message: "The server failed; its log has the cause.",
      extensions: { code: "INTERNAL_SERVER_ERROR", requestId: "from-the-proxy" },
    },
  ]);
  for (const path of ["/graphql", "/nowhere"])
    await fetch(new URL(`${path}?query={a(b:45.46421)}&token=${token}`, server.url), { headers });
  await fetch(server.url, { method: "POST", headers, body: '{"latitude": 45.46421' });

  const metrics = await (await fetch(new URL("/metrics", server.url), { headers })).text();
  for (const line of [
    'telerisk_request_duration_seconds_count{route="/graphql",status="200"} 2',
    'telerisk_request_duration_seconds_count{route="/graphql",status="400"} 2',
    'telerisk_errors_total{code="INTERNAL_SERVER_ERROR"} 1',
    "telerisk_ready 1",
  ])
    expect(metrics).toContain(`${line}\n`);

  server.child.kill();
  const { stderr } = await server.ended;
  const entries = stderr.trim().split("\n").map(JSON.parse);
  expect(entries.filter(({ level }) => level === "error")).toMatchObject([
    {
      requestId: "from-the-proxy",
      traceId: TRACE,
      caller: "ada",
      operation: { name: "Track" },
      err: { message: "hidden_table holds [number]" },
    },
  ]);
  expect(new Set(entries.map(({ requestId }) => requestId)).size).toBe(6);
  const spans = exported.flatMap((body) => JSON.parse(body).resourceSpans[0].scopeSpans[0].spans);
  const [operation, request] = spans.filter(({ traceId }) => traceId === TRACE);
  expect(request).toMatchObject({ name: "POST /graphql", parentSpanId: "00f067aa0ba902b7", status: { code: 2 } });
  expect(operation).toMatchObject({ name: "mutation", parentSpanId: request.spanId });
  for (const secret of [token, "45.46421", "9.19033"]) expect(stderr + exported).not.toContain(secret);
});

test("a server that is asked to stop says so, serves on for a while, and finishes what it began", async () => {
  const site = await open(Installation.empty());
  site.env.TELERISK_DRAIN_SECONDS = "3";
  const server = await site.serve("serve --no-worker");
  const { release, writers } = await holdWrites(site, "vehicles");
  const writing = server.data("admin", ENROL);
  await writers(1);

  server.child.kill("SIGTERM");
  const readiness = async () => (await fetch(new URL("/readyz", server.url))).json();
  await eventually(async () => expect(await readiness()).toEqual({ status: "stopping" }));
  expect(await server.data("admin", "{ __typename }")).toEqual({ __typename: "Query" });
  await eventually(() => expect(readiness()).rejects.toThrow());
  await release();
  expect(await writing).toEqual({ recordVehicles: { stored: 1 } });
  expect(await server.ended).toMatchObject({ status: 0, stderr: "" });
});

test("the schema check lets a field be added, and one be removed only by a new version", async () => {
  const site = await open(new Installation());
  const save = (fields, version) => {
    site.write("schema.graphql", `type Query { ${fields} }`);
    site.write("package.json", JSON.stringify({ version }));
  };
  const git = (line) => execFileSync("git", line.split(" "), { cwd: site.folder, stdio: "ignore" });
  save("a: Int b: Int", "0.1.0");
  for (const line of ["init", "add .", "-c user.name=tester -c user.email=tester@example.com commit -m first"])
    git(line);
  const check = (...change) => {
    save(...change);
    return spawnSync(process.execPath, [packageFile("scripts/check-schema.js"), "HEAD"], {
      cwd: site.folder,
      encoding: "utf8",
    });
  };
  expect(check("a: Int b: Int c: Int", "0.1.0").status).toBe(0);
  expect(check("a: Int", "0.1.1")).toMatchObject({ status: 1, stderr: expect.stringContaining("Query.b was removed") });
  expect(check("a: Int", "0.2.0").status).toBe(0);
});
