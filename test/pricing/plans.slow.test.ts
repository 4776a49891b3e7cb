import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { promote, rollBack } from "../../src/workflows/promote.js";
import { refusal, storeAltered } from "../models/support.js";
import { sum } from "../support/driving.js";
import { FLEET_AS_OF, Installation } from "../support/installation.js";
import { engineOn, SEVERITY, severityOf } from "./support.js";

// Each test leaves the default plan and the first model in use.
let site, store, api, engine, usual, timid;

beforeAll(async () => {
  site = await Installation.trained();
  [store, api] = await Promise.all([site.store(), site.serve("serve --no-worker")]);
  engine = engineOn(api);
  usual = await engine.book();
  timid = await storeAltered(site, (_, model) => (model.calibration.slope /= 2));
});
afterAll(() => site.close());

const errorOf = (promise) => promise.then(() => "no error", String);

test("a draft changes nothing, an active plan prices from its first day, and a rollback brings the old prices back", async () => {
  const id = await engine.draft({ startsOn: FLEET_AS_OF, passThrough: 1, largestDiscount: 0.4, largestSurcharge: 0.6 });
  const dayBefore = await engine.book("factor", "2025-12-31");
  expect(await engine.book()).toEqual(usual);

  expect(await api.data("admin:ada", `mutation { activatePlan(id: ${id}) { status } }`)).toEqual({
    activatePlan: { status: "IN_FORCE" },
  });
  const book = await engine.book("factor premium basePremium notRated { code } plan { id }");
  const rated = book.filter(({ notRated }) => !notRated);
  expect([Math.min, Math.max].map((end) => end(...rated.map(({ factor }) => factor)))).toEqual([0.6, 1.6]);
  expect(sum(rated.map(({ premium }) => premium)) / sum(rated.map(({ basePremium }) => basePremium))).toBeCloseTo(1, 4);
  expect(book[0].plan.id).toBe(id);
  expect(await engine.book("factor", "2025-12-31")).toEqual(dayBefore);

  expect(await engine.rollBack()).toEqual({ rollBackPlan: { id, status: "INACTIVE" } });
  expect(await engine.book()).toEqual(usual);
  expect(await errorOf(engine.rollBack())).toContain("none to roll back");
});

test("promotion moves a plan's prices only if it says to follow", async () => {
  await engine.activate({});
  expect(await engine.book()).toEqual(usual);
  await promote(store, timid, "tester");
  expect(await engine.book()).toEqual(usual);
  const { vehicles } = await api.data(
    "pricing",
    `{ vehicles(first: 9) { nodes { risk(asOf: "${FLEET_AS_OF}") { ... on RiskAssessment { model { version } } } } } }`,
  );
  expect(vehicles.nodes).toContainEqual({ risk: { model: { version: timid } } });

  await engine.activate({ riskModel: "promoted" });
  expect(await engine.book()).not.toEqual(usual);
  // The plan was not there when the first model was promoted, so it has no prices to go back to, and is balanced.
  await rollBack(store, "risk", "tester");
  expect(await engine.book()).toEqual(usual);
  await engine.rollBack();
  await engine.rollBack();
});

test.for(["pricing", "underwriter", "customer:someone", "ingest"])(
  "%s may not activate or roll back a plan",
  async (who) => {
    for (const mutation of ["activatePlan(id: 0)", "rollBackPlan"])
      expect((await api.ask(who, `mutation { ${mutation} { id } }`)).errors[0].extensions.code).toBe("FORBIDDEN");
  },
);

describe("with a severity network", () => {
  test("one with no stated base rate is refused", async () => {
    const model = await severityOf(site);
    expect(await errorOf(engine.draft({ severity: { ...SEVERITY, model } }))).toContain("no stated base rate");
  });

  test("each step follows from the one before, and the cost from crashSeverity", async () => {
    await promote(store, await severityOf(site, "0.185"), "tester");
    await engine.activate({ severity: SEVERITY });
    const book =
      await engine.book(`factor premium basePremium notRated { code } caps { kind from to } steps { probability frequency
      claimCost expectedLoss baselineLoss relativity passThrough balance uncappedFactor severityEvidence { factor shares { state share } } }`);
    const rated = book.filter(({ notRated }) => !notRated);
    for (const { factor, caps, steps } of rated) {
      expect(steps.frequency).toBeCloseTo(-Math.log(1 - steps.probability), 10);
      expect(steps.relativity).toBeCloseTo((steps.frequency * steps.claimCost) / steps.baselineLoss, 10);
      const uncapped = (steps.balance * Math.sqrt(steps.relativity)).toFixed(4);
      expect(caps.map(({ from, to }) => [from, to])).toEqual(uncapped === factor ? [] : [[uncapped, factor]]);
    }
    expect(sum(rated.map(({ premium }) => premium)) / sum(rated.map(({ basePremium }) => basePremium))).toBeCloseTo(
      1,
      4,
    );

    for (const { steps } of rated.slice(0, 3)) {
      const query =
        "query ($evidence: [EvidenceInput!]) { crashSeverity(evidence: $evidence) { ... on Posterior { states { probability } } } }";
      const [mild, injury] = (await api.data("pricing", query, { evidence: steps.severityEvidence })).crashSeverity
        .states;
      expect(steps.claimCost).toBeCloseTo(2_000 * mild.probability + 30_000 * injury.probability, 6);
    }
    const { vehicle } = await api.data(
      "pricing",
      `{ vehicle(id: "${rated[0].id}") {
      dailyAggregates(from: "2024-01-01", to: "2025-12-31") { parts { slot distanceKm } } } }`,
    );
    const km = (pattern) =>
      sum(
        vehicle.dailyAggregates.flatMap(({ parts }) =>
          parts.filter(({ slot }) => pattern.test(slot)).map(({ distanceKm }) => distanceKm),
        ),
      );
    expect(rated[0].steps.severityEvidence[0].shares[1].share).toBeCloseTo(km(/EARLY|NIGHT/) / km(/./), 9);

    const quote = await engine.quote(rated[0].id);
    await engine.rollBack();
    expect((await api.data("pricing", `{ quote(id: "${quote.id}") { replay { factor } } }`)).quote.replay.factor).toBe(
      rated[0].factor,
    );
  });

  test.for([
    [{ severity: { ...SEVERITY, costs: SEVERITY.costs.slice(1) } }, "one cost for each of damage_only, injury"],
    [{ severity: { ...SEVERITY, darkness: { ...SEVERITY.darkness, dark: "dusk" } } }, "lighting has no state"],
    [{ onlyFeatures: ["mileage"] }, "which the plan does not allow"],
    [{ riskModel: "risk-0" }, "There is no model risk-0"],
  ])("a plan that does not fit its models is refused: %#", async ([plan, message]) => {
    expect(await errorOf(engine.draft(plan))).toContain(message);
  });
});

test("a trial, from a file, gives the prices that activation then gives, and changes none", async () => {
  site.write(
    "plan.yaml",
    "\uFEFFname: <b>Bolder</b>\r\nstartsOn: 2020-01-01\r\npassThrough: 0.8\r\nlargestSurcharge: 0.5\r\n",
  );
  const { id } = await site.json("plans draft plan.yaml");
  const trial = await site.json(`plans try ${id} --out moves.csv --report trial.html`);
  expect(await engine.book()).toEqual(usual);
  await api.data("admin", `mutation { activatePlan(id: ${id}) { id } }`);
  const enrolled = (await engine.book("factor notRated { code }")).filter(
    ({ notRated }) => notRated?.code !== "NOT_ENROLLED",
  );
  await engine.rollBack();

  const moves = site.read("moves.csv");
  expect(moves.map((row) => [row.vehicle_id, row.factor_after])).toEqual(
    enrolled.map(({ id, factor }) => [id, factor]),
  );
  expect(trial.payMore).toBe(moves.filter((row) => row.factor_after > row.factor_before).length);
  expect(Number(trial.all.after)).toBeCloseTo(sum(moves.map((row) => row.premium_after)), 2);
  const { overall, byFactor, trainedOnTheseClaims } = trial.pastClaims;
  const spread = (ratio) => byFactor.at(-1)[ratio] / byFactor[0][ratio];
  expect([sum(byFactor.map(({ claims }) => claims)), trainedOnTheseClaims]).toEqual([overall.claims, true]);
  expect(spread("withPlan")).toBeLessThan(0.6 * spread("withoutPlan"));
  expect(trial.supportedPassThrough).toMatchObject({ source: "held-out-vehicles" });
  expect(readFileSync(`${site.folder}/trial.html`, "utf8")).toMatch(/&#60;b&#62;Bolder[^]*<svg/);

  const { tryPlan } = await api.data(
    "underwriter",
    `{ tryPlan(id: ${id}) { payMore rated { after } pastClaims { claimsTo } } }`,
  );
  expect(tryPlan).toEqual({
    payMore: trial.payMore,
    rated: { after: trial.rated.after },
    pastClaims: { claimsTo: trial.pastClaims.claimsTo },
  });
});

test("a mileage-only plan needs a mileage-only model, and keeps any other from being promoted under it", async () => {
  expect(await refusal(site, "train risk --only milage")).toContain('No feature matches "milage"');
  const { version, features } = await site.json("train risk --only mileage --promote");
  expect(features).toEqual(["mileage"]);
  await engine.activate({ riskModel: "promoted", onlyFeatures: ["mileage"] });
  expect((await engine.book("model { version }"))[0].model.version).toBe(version);
  expect(await errorOf(promote(store, timid, "tester"))).toMatch(
    /Plan \d+ follows the promoted model, and cannot take this one/,
  );
  await engine.rollBack();
  await rollBack(store, "risk", "tester");
  expect(await engine.book()).toEqual(usual);
});
