import { afterAll, beforeAll, expect, test } from "vitest";
import { Installation } from "../support/installation.js";

const FLEET = "--vehicles 12 --days 30 --until 2025-12-31";
const QUERY = `{ vehicles(first: 12) { nodes {
  safetyScore(asOf: "2026-01-01") { ... on SafetyScore { score behaviours { type events } } ... on Problem { code } }
  trips(first: 200) { nodes { events { type occurredAt position { latitude } } } } } } }`;

let site;

beforeAll(async () => (site = await Installation.empty()));
afterAll(() => site.close());

test("asking for events changes no other file of a simulation", async () => {
  await Promise.all([site.json(`simulate ${FLEET} --out plain`), site.json(`simulate ${FLEET} --events --out more`)]);
  for (const file of ["vehicles.csv", "trips.csv", "claims.csv", "truth.csv"])
    expect(site.read(`more/${file}`)).toEqual(site.read(`plain/${file}`));
});

test("points alone give scores, and the devices' reports of the same events then change nothing", async () => {
  const written = await site.json(`simulate ${FLEET} --events --points 12 --out fleet`);
  const oneSegment = site.read("fleet/vehicles.csv").map(({ vehicle_id, time_zone }) => ({ vehicle_id, time_zone }));
  site.write("fleet/vehicles.csv", oneSegment);
  for (const kind of ["vehicles", "trips", "points"]) await site.json(`import ${kind} fleet/${kind}.csv`);
  await site.json("train safety --min-drivers 5 --min-km 30 --weights acceleration=1,braking=1,cornering=1 --promote");
  const api = await site.serve("serve --no-worker");
  const before = (await api.data("admin", QUERY)).vehicles.nodes;
  const eventsOf = (vehicles) =>
    vehicles.flatMap(({ trips }) => trips.nodes.flatMap(({ events }) => events)).filter(({ position }) => position);
  expect(eventsOf(before).length).toBeGreaterThan(10);
  expect(new Set(before.map(({ safetyScore }) => safetyScore.score)).size).toBeGreaterThan(4);

  expect(await site.json("import events fleet/events.csv")).toMatchObject({ stored: written.events });
  const after = (await api.data("admin", QUERY)).vehicles.nodes;
  expect(eventsOf(after)).toEqual(eventsOf(before));
  expect(after.map(({ safetyScore }) => safetyScore.score)).toEqual(before.map(({ safetyScore }) => safetyScore.score));
});
