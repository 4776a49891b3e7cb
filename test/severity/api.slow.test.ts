import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { importBif } from "../../src/severity/networks.js";
import { promote } from "../../src/workflows/promote.js";
import { dataset, describeRealData } from "../support/datasets.js";
import { Installation } from "../support/installation.js";

let site, api, crashes, trained, beforeAnyModel;
const ANSWER = `... on Posterior { states { state probability interval { low high } } similarCrashes assumptions model { version simulated } }
  ... on Problem { code message }`;

const clues = (evidence) =>
  Object.entries(evidence).map(([factor, given]) =>
    typeof given === "string"
      ? { factor, state: given }
      : { factor, shares: Object.entries(given).map(([state, share]) => ({ state, share })) },
  );
const QUERY = `query ($evidence: [EvidenceInput!], $target: String) { crashSeverity(evidence: $evidence, target: $target) { ${ANSWER} } }`;
const ask = async (evidence, target) =>
  (await api.data("underwriter", QUERY, { evidence: clues(evidence), target })).crashSeverity;
const injury = async (evidence) => (await ask(evidence)).states[1];

beforeAll(async () => {
  site = await Installation.empty();
  api = await site.serve("serve --no-worker");
  beforeAnyModel = await ask({});
  await site.json("simulate --vehicles 1 --days 1 --crashes 8000 --out fleet");
  crashes = site.read("fleet/crashes.csv");
  trained = await site.json(
    "train severity fleet/crashes.csv --target worst_injury --damage-only none --structure paper --promote",
  );
});
afterAll(() => site.close());

test("an answer is near the share among like crashes, and says how many there were", async () => {
  expect(beforeAnyModel.code).toBe("NO_MODEL");
  const like = crashes.filter(({ alcohol, time_of_day }) => alcohol === "yes" && time_of_day === "night");
  const answer = await ask({ Alcohol: "YES", "time of day": "night" });
  expect(answer).toMatchObject({
    similarCrashes: like.length,
    assumptions: [],
    model: { version: trained.version, simulated: true },
  });
  expect(answer.states.map(({ state }) => state)).toEqual(["damage_only", "injury"]);
  expect(answer.states[1].probability).toBeCloseTo(
    like.filter(({ worst_injury }) => worst_injury === "injury").length / like.length,
    1,
  );
});

test("an interval is the binomial one with no evidence, and wide where crashes are few", async () => {
  const { probability: p, interval } = await injury({});
  const binomialWidth = 2 * 1.96 * Math.sqrt((p * (1 - p)) / crashes.length);
  // The spread of 50 draws is itself uncertain by a tenth.
  expect(Math.abs((interval.high - interval.low) / binomialWidth - 1)).toBeLessThan(0.2);
  const rare = (await injury({ drugs: "yes", work_zone: "yes" })).interval;
  expect(rare.high - rare.low).toBeGreaterThan(0.15);
});

test("shares are a mixture, and several factors' shares multiply", async () => {
  let expected = 0;
  for (const [lighting, a] of [
    ["daylight", 0.7],
    ["dark_unlit", 0.3],
  ]) {
    for (const [pedestrian, b] of [
      ["no", 0.5],
      ["yes", 0.5],
    ])
      expected += a * b * (await injury({ lighting, pedestrian })).probability;
  }
  expect(
    (await injury({ lighting: { daylight: 0.7, dark_unlit: 0.3 }, pedestrian: { no: 0.5, yes: 0.5 } })).probability,
  ).toBeCloseTo(expected, 12);
});

test("every answer that uses an autonomous factor says that it is assumed", async () => {
  expect(await ask({ sensor_quality: "degraded", weather: "rain" })).toMatchObject({
    assumptions: ["sensor_quality"],
    similarCrashes: 0,
  });
  expect((await ask({ severity: "injury" }, "gps_accuracy")).assumptions).toEqual(["gps_accuracy"]);
  const { severityFactors } = await api.data("pricing", "{ severityFactors { isAssumed } }");
  expect([severityFactors.length, severityFactors.filter(({ isAssumed }) => isAssumed).length]).toEqual([22, 5]);
});

test("a misspelt name gets the nearest ones, and malformed evidence its cause", async () => {
  expect(await ask({ wether: "rain" })).toEqual({
    code: "UNKNOWN_FACTOR",
    message: expect.stringContaining('nearest are "weather"'),
  });
  expect(await ask({ road_surface: "snow" })).toEqual({
    code: "UNKNOWN_STATE",
    message: expect.stringContaining('nearest are "snow_or_ice"'),
  });
  for (const [evidence, cause] of [
    [[{ factor: "deer" }], /either a state or shares/],
    [clues({ deer: { yes: 0.5, no: 0.6 } }), /add up to 1/],
    [clues({ deer: "yes", DEER: "no" }), /given twice/],
  ]) {
    expect((await api.ask("pricing", QUERY, { evidence })).errors[0].message).toMatch(cause);
  }
});

test("the ranking puts first the level with the largest true effect, on top of any evidence", async () => {
  const { severityInfluences } = await api.data(
    "pricing",
    `{ severityInfluences(first: 3, evidence: [{ factor: "weather", state: "rain" }]) {
    ... on InfluenceRanking { outcome probability levels { factor state probability change } } } }`,
  );
  const [rain, both] = [
    (await injury({ weather: "rain" })).probability,
    (await injury({ weather: "rain", pedestrian: "yes" })).probability,
  ];
  expect(severityInfluences).toMatchObject({ outcome: "injury", probability: rain, levels: { length: 3 } });
  expect(severityInfluences.levels[0]).toEqual({
    factor: "pedestrian",
    state: "yes",
    probability: both,
    change: both - rain,
  });
});

test.for([
  "crashSeverity { __typename }",
  "crashScenarios(scenarios: []) { name }",
  "severityInfluences { __typename }",
  "severityFactors { name }",
])("%s is not for customers or ingest", async (field) => {
  const codes = [];
  for (const role of ["pricing", "underwriter", "admin", "customer:holder", "ingest"])
    codes.push((await api.ask(role, `{ ${field} }`)).errors?.[0].extensions.code);
  expect(codes).toEqual([undefined, undefined, undefined, "FORBIDDEN", "FORBIDDEN"]);
});

test("a model goes out and in whole, or as BIF, and a rollback brings it back", async () => {
  const before = await ask({ deer: "yes" });
  await site.json("models export --out whole");
  expect(await site.json("models import whole")).toEqual({ version: trained.version });
  await site.json("models export --out network.bif");
  await site.json("models import network.bif --target severity --promote");
  expect(await injury({ deer: "yes" })).toEqual({
    state: "injury",
    probability: expect.closeTo(before.states[1].probability, 12),
    interval: null,
  });
  await site.json("models rollback --kind severity");
  expect(await ask({ deer: "yes" })).toEqual(before);
});

test("impossible evidence is a problem, and a name that looks like HTML stays text in the report", async () => {
  const name = '"<img src=x>"';
  site.write(
    "tiny.bif",
    `variable ${name} { type discrete [ 2 ] { ${name}, never }; } probability ( ${name} ) { table 1, 0; }`,
  );
  await site.json(["models", "import", "tiny.bif", "--target", "<img src=x>", "--promote"]);
  expect((await ask({ "<img src=x>": "never" })).code).toBe("IMPOSSIBLE_EVIDENCE");
  await site.json("models report --out tiny.html");
  const page = readFileSync(join(site.folder, "tiny.html"), "utf8");
  expect([page.includes("<img"), page.includes("&lt;img src=x&gt;</text>")]).toEqual([false, true]);
});

test("the report has the paper's experiment, in which unbalanced training misses the injuries", async () => {
  const [vote, averaged, unbalanced] = (await site.json(`models report ${trained.version}`)).training.experiment;
  expect(Math.min(vote.gMean, averaged.gMean)).toBeGreaterThan(unbalanced.gMean + 0.1);
  expect(unbalanced.fScore).toBeGreaterThan(vote.fScore);
});

describeRealData("standard networks (bnlearn), with pyAgrum's answers", () => {
  test.for(["asia", "alarm", "insurance"])("all 200 posteriors of %s match over HTTP", async (name) => {
    const queries = JSON.parse(readFileSync(dataset(`networks/${name}.answers.json`), "utf8"));
    const store = await site.store();
    await promote(
      store,
      await importBif(store, readFileSync(dataset(`networks/${name}.bif`), "utf8"), queries[0].target),
      "tester",
    );
    expect(queries).toHaveLength(200);
    for (const { target, evidence, posterior } of queries) {
      const { states } = await ask(evidence, target);
      expect(states.map(({ state, probability }) => [state, probability])).toEqual(
        states.map(({ state }) => [state, expect.closeTo(posterior[state], 6)]),
      );
    }
  });
});
