import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Installation } from "../support/installation.js";

test("demo serves a simulated fleet from a store of its own, and its query works", async () => {
  const site = await Installation.empty();
  const demo = await site.serve("demo");
  const { vehicle } = (await (await demo.post(demo.tokens.customer, demo.query)).json()).data;
  expect(vehicle.risk.attributions).toHaveLength(3);
  expect(vehicle.premiumAdjustment.premium).toMatch(/^\d+\.\d\d$/);
  expect(await demo.data("pricing", "{ model { simulated } }")).toEqual({ model: { simulated: true } });
  const severity = await demo.data("underwriter", "{ crashSeverity { ... on Posterior { model { simulated } } } }");
  expect(severity.crashSeverity.model.simulated).toBe(true);
  const own = `{ vehicles { nodes { safetyScore { ... on SafetyScore { score } }
    trips(first: 15) { nodes { fromPoints events { position { latitude } } } } } } }`;
  const [{ safetyScore, trips }] = (await (await demo.post(demo.tokens.customer, own)).json()).data.vehicles.nodes;
  expect(safetyScore.score).toBeGreaterThan(0);
  expect(trips.nodes.filter(({ fromPoints }) => fromPoints).length).toBeGreaterThan(10);
  expect(trips.nodes.flatMap(({ events }) => events).filter(({ position }) => position)).not.toEqual([]);
  expect(await site.sql("SELECT id FROM vehicles")).toEqual([]);

  demo.child.kill("SIGINT");
  expect((await demo.ended).status).toBe(0);
  expect(existsSync(join(demo.home, "postgres/data/postmaster.pid"))).toBe(false);
  await site.close();
});
