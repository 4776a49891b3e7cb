import { afterAll, beforeAll, expect, test } from "vitest";
import { FLEET_AS_OF, Installation } from "../support/installation.js";
import { refusal, storeAltered } from "./support.js";

// One story, in order: first, second and third are promoted, and then rolled back.
let site, server, first, second, third, unfit;
const prices = {};

beforeAll(async () => {
  site = await Installation.trained();
  [server, { version: second }] = await Promise.all([
    site.serve("serve --no-worker"),
    site.json("train risk --seed 2"),
  ]);
  first = (await server.data("pricing", "{ model { version } }")).model.version;
  third = await storeAltered(site, (_, model) => (model.calibration.slope /= 2));
  unfit = await storeAltered(site, (card) => (card.objections = ["it is too bold", "it is too shy"]));
});
afterAll(() => site.close());

async function pricesNow() {
  const query = `{ vehicles(first: 400) { nodes { premiumAdjustment(asOf: "${FLEET_AS_OF}") { factor premium } } } }`;
  return (await server.data("pricing", query)).vehicles.nodes.map(({ premiumAdjustment }) => premiumAdjustment);
}

const promotion = (version) => `mutation { promoteModel(version: "${version}") { promotedBy model { version } } }`;
const ROLLBACK = "mutation { rollBackModel { promotedBy isRollback model { version } } }";

test("list has every model, newest first, and says which is in use and which is unfit", async () => {
  const { models } = await site.json("models list");
  expect(models.map(({ version, promoted, objections }) => [version, promoted, objections.length])).toEqual([
    [unfit, false, 2],
    [third, false, 0],
    [second, false, 0],
    [first, true, 0],
  ]);
});

test("an unfit model is refused with its reasons, by the command and by the API", async () => {
  const reason = `Model ${unfit} is stored but was not promoted, because it is too bold, and it is too shy`;
  expect(await refusal(site, `models promote ${unfit}`)).toContain(reason);
  expect((await server.ask("admin", promotion(unfit))).errors).toMatchObject([
    { message: expect.stringContaining(reason), extensions: { code: "BAD_USER_INPUT" } },
  ]);
  expect(await site.sql("SELECT model_version FROM promotions")).toEqual([{ model_version: first }]);
});

test("an unknown version is refused", async () => {
  expect(await refusal(site, "models show risk-0")).toMatch(/^There is no model risk-0;/);
  expect((await server.ask("admin", promotion("risk-0"))).errors[0].message).toMatch(/^There is no model risk-0;/);
});

test.each(["pricing", "underwriter", "customer:someone", "ingest"])("%s may not promote or roll back", async (who) => {
  for (const mutation of [promotion(second), ROLLBACK]) {
    expect((await server.ask(who, mutation)).errors[0].extensions.code).toBe("FORBIDDEN");
  }
});

test.each([
  ["pricing", undefined],
  ["underwriter", undefined],
  ["admin", undefined],
  ["customer:someone", "FORBIDDEN"],
  ["ingest", "FORBIDDEN"],
])("reading models as %s gives the error %s", async (who, code) => {
  // Before the fleet began there is nothing to score, so the comparison is quick.
  const comparison = `{ compareModels(candidate: "${second}", asOf: "2020-01-01") { conclusion } }`;
  for (const query of ["{ models { auc } }", "{ model { report { verdict { fit } } } }", comparison]) {
    expect((await server.ask(who, query)).errors?.[0].extensions.code).toBe(code);
  }
});

test("a customer who reaches the model through a risk sees its version but not its report", async () => {
  const { vehicle_id: id, policyholder_id: holder } = await ratedVehicle();
  const { data, errors } = await server.ask(
    `customer:${holder}`,
    `{ vehicle(id: "${id}") { risk(asOf: "${FLEET_AS_OF}") { ... on RiskAssessment {
      model { version report { inUse } promotions { promotedBy } } } } } }`,
  );
  expect(data.vehicle.risk.model).toEqual({ version: first, report: null, promotions: null });
  expect(errors.map(({ extensions }) => extensions.code)).toEqual(["FORBIDDEN", "FORBIDDEN"]);
});

async function ratedVehicle() {
  const query = `{ vehicles(first: 20) { nodes { id risk(asOf: "${FLEET_AS_OF}") { __typename } } } }`;
  const { id } = (await server.data("admin", query)).vehicles.nodes.find(({ risk }) => risk.__typename !== "Problem");
  const sql =
    "SELECT id AS vehicle_id, policyholder_id FROM vehicles JOIN enrolments ON vehicle_key = key WHERE id = $1";
  return (await site.sql(`${sql} ORDER BY ordinal DESC`, [id]))[0];
}

test("each promotion changes a running server's prices", async () => {
  prices.first = await pricesNow();
  expect(await site.json(`models promote ${second}`)).toMatchObject({ version: second, promotedBy: "tester" });
  prices.second = await pricesNow();
  expect((await server.data("admin:ada", promotion(third))).promoteModel).toEqual({
    promotedBy: "ada",
    model: { version: third },
  });
  expect(prices.second).not.toEqual(prices.first);
  expect(await pricesNow()).not.toEqual(prices.second);
});

test("rolling back twice brings back each one's prices exactly, though the book has changed", async () => {
  // A balance solved again would now differ, and move everyone else's factor.
  const stays = (_, index) => index >= 100;
  await site.sql(`UPDATE enrolments SET base_premium = base_premium * 3
    WHERE vehicle_key IN (SELECT key FROM vehicles WHERE id <= 'sim-1-000100')`);

  expect(await site.json("models rollback")).toMatchObject({ version: second, isRollback: true });
  expect((await pricesNow()).filter(stays)).toEqual(prices.second.filter(stays));
  expect((await server.data("admin:bo", ROLLBACK)).rollBackModel).toEqual({
    promotedBy: "bo",
    isRollback: true,
    model: { version: first },
  });
  expect((await pricesNow()).filter(stays)).toEqual(prices.first.filter(stays));
  expect(await refusal(site, "models rollback")).toMatch(/none to roll back to/);
});

test("show and the API say who promoted a model and when", async () => {
  const shown = await site.json("models show");
  const stored = await site.sql("SELECT promoted_at FROM promotions WHERE model_version = $1 ORDER BY id DESC", [
    first,
  ]);
  const history = [
    { promotedBy: "bo", isRollback: true, promotedAt: stored[0].promoted_at.toISOString() },
    { promotedBy: "tester", isRollback: false, promotedAt: stored[1].promoted_at.toISOString() },
  ];
  expect(shown).toMatchObject({ version: first, promoted: true, promotions: history });
  const { model } = await server.data("underwriter", "{ model { promotions { promotedBy isRollback promotedAt } } }");
  expect(model.promotions).toEqual(history);
});
