import { afterAll, expect, test } from "vitest";
import { bicOf } from "../../src/learn/bayes/estimate.js";
import { Dice } from "../../src/learn/dice.js";
import { SeverityModel } from "../../src/severity/severity-model.js";
import { codeColumn } from "../../src/severity/states.js";
import { trialOf } from "../../src/severity/training/experiment.js";
import { learnSeverity } from "../../src/severity/training/train-severity.js";
import { dataset, describeRealData } from "../support/datasets.js";
import { sum } from "../support/driving.js";
import { Installation } from "../support/installation.js";

const site = new Installation();
afterAll(() => site.close());

// Simulated. Injury has a chance of 0.5 where exactly one of `dark` and `wet` holds, and otherwise 0.1.
const dice = new Dice(1, 0);
const crashes = Array.from({ length: 8_000 }, (_, row) => {
  const [dark, wet] = [dice.chance(0.5), dice.chance(0.5)];
  const outcome = row % 100 === 0 ? "" : dice.chance(dark !== wet ? 0.5 : 0.1) ? "Hurt" : "none";
  const light = dice.chance(0.05) ? "" : dark ? "Dark" : "Day";
  return {
    id: `c${row}`,
    outcome,
    light,
    wet: +wet,
    age: dice.between(17, 90),
    street: `Street ${Math.floor(3_000 * dice.uniform() ** 3)}`,
    year: 2024,
  };
});
const path = site.write("crashes.csv", crashes);
const OPTIONS = { target: "outcome", damageOnly: "None" };
const injuryBy = (file, evidence = {}) =>
  new SeverityModel("", file).ask(Object.entries(evidence).map(([factor, state]) => ({ factor, state })))
    .probabilities[1];

test("the search finds an interaction among text, codes, blanks, numbers and thousands of names", async () => {
  const file = await learnSeverity(path, OPTIONS);
  const { structures, skipped, leftOut } = file.card.training;
  expect([skipped, leftOut.map(({ column }) => column), file.card.objections]).toEqual([80, ["id", "year"], []]);
  expect(structures[0].auc - structures[1].auc).toBeGreaterThan(0.15);
  expect(injuryBy(file, { light: "dark", wet: "0", age: "44", street: "street 1" })).toBeCloseTo(0.5, 1);
  expect(
    injuryBy(file, { light: "Dark", wet: "1.0", street: crashes.find(({ street }) => street.length > 10).street }),
  ).toBeCloseTo(0.1, 1);
});

test.for([{}, { balanced: true }, { structure: "factors: { severity: [light, wet] }" }])(
  "a stated base rate is served, with %o",
  async ({ structure, ...options }) => {
    const file = await learnSeverity(path, {
      ...OPTIONS,
      ...options,
      ignore: ["street", "age"],
      baseRate: "0.05",
      structure: structure && [site.write("expert.yaml", structure)],
    });
    expect(injuryBy(file)).toBeCloseTo(0.05, 8);
    // By hand: odds of 1, times (0.05 / 0.95) / (0.3 / 0.7).
    expect(Math.abs(injuryBy(file, { light: "Dark", wet: "0" }) - 0.109)).toBeLessThan(0.02);
  },
);

test("BIC prefers the expert whose arrows are true", async () => {
  const structure = [
    site.write("true.yaml", "factors: { severity: [light, wet] }"),
    site.write("false.yaml", "factors: { severity: [light], wet: [] }"),
  ];
  const [right, wrong, , naive] = (await learnSeverity(path, { ...OPTIONS, structure })).card.training.structures;
  expect(right.bic).toBeGreaterThan(Math.max(wrong.bic, naive.bic) + 100);
});

test("BIC is the log-likelihood less half a log of the cases for each parameter", () => {
  const nodes = [
    { states: ["a", "b"], parents: [] },
    { states: ["a", "b"], parents: [0] },
  ];
  // By hand: the first is 2 and 2; the second is 1 and 1 under a, and 2 and 0 under b; there are 3 parameters.
  expect(bicOf(nodes, [Uint8Array.of(0, 0, 1, 1), Uint8Array.of(0, 1, 0, 0)])).toBeCloseTo(
    6 * Math.log(0.5) - 1.5 * Math.log(4),
    12,
  );
});

test("an assumption has its stated odds, until the records have it", async () => {
  const assumptions = "{ good: { share: 0.9, injury_odds: 1 }, poor: { share: 0.1, injury_odds: 3 } }";
  const structure = [
    site.write(
      "assuming.yaml",
      `factors: { severity: [light] }\nassumptions: { sensors: ${assumptions}, wet: ${assumptions} }`,
    ),
  ];
  const file = await learnSeverity(path, { ...OPTIONS, structure });
  const odds = (sensors) => injuryBy(file, { sensors }) / (1 - injuryBy(file, { sensors }));
  expect([file.card.assumed, odds("poor") / odds("good")]).toEqual([["sensors"], expect.closeTo(3, 9)]);
  expect(file.network.find(({ name }) => name === "wet").states).toEqual(["0", "1"]);
});

test("a column that gives the outcome away is pointed out, unless it is vouched for", async () => {
  const leaky = site.write(
    "leaky.csv",
    crashes.map((crash, row) => ({ ...crash, street: 0, deaths: +(crash.outcome === "Hurt" && row % 20 === 1) })),
  );
  const objectionsTo = async (options) => (await learnSeverity(leaky, { ...OPTIONS, ...options })).card.objections;
  expect(await objectionsTo({})).toEqual([expect.stringMatching(/^deaths gives the outcome away/)]);
  expect(await objectionsTo({ trust: ["Deaths"] })).toEqual([]);
  expect(await objectionsTo({ ignore: ["deaths", "wet"] })).toEqual([expect.stringMatching(/better than chance/)]);
});

test("numbers with many values go in bands, beside the words among them", () => {
  const { states, column } = codeColumn([...Array.from({ length: 80 }, (_, age) => `${age}`), "DOB invalid", null]);
  expect(states).toEqual([
    "under 10",
    ...[1, 2, 3, 4, 5, 6].map((ten) => `${10 * ten} to under ${10 * ten + 10}`),
    "70 or more",
    "DOB invalid",
    "unknown",
  ]);
  expect([column[9], column[10], column[79], column[81]]).toEqual([0, 1, 7, 9]);
});

// By hand: of 6 damage-only crashes 4 are called so, and of 4 injuries 3 are called injuries.
test("the paper's metrics are of the damage-only class", () => {
  const [predicted, actual] = [
    Uint8Array.of(0, 0, 0, 0, 1, 1, 0, 1, 1, 1),
    Uint8Array.of(0, 0, 0, 0, 0, 0, 1, 1, 1, 1),
  ];
  const expected = {
    accuracy: 0.7,
    recall: 4 / 6,
    precision: 0.8,
    fScore: 8 / 11,
    auc: (4 / 6 + 0.75) / 2,
    gMean: Math.sqrt(0.5),
  };
  const trial = trialOf("", Float64Array.from(predicted), predicted, actual);
  for (const [metric, value] of Object.entries(expected)) expect(trial[metric], metric).toBeCloseTo(value, 12);
});

describeRealData("real crashes (NHTSA, the Department for Transport, Michigan Traffic Crash Facts)", () => {
  const GES = { target: "MAX_SEV_IR", damageOnly: "0" };
  const AFTERWARDS = ["INJURY_CRASH", "NO_INJ_I", "PRPTYDMG_CRASH", "FATALITIES", "STRATUM_R"];

  test("on the US file, mean held-out AUC is at least 0.635 and each fifth is within three points", async () => {
    const results = [];
    for (const seed of [1, 2, 3, 4, 5]) {
      results.push(
        (await learnSeverity(dataset("crashes/us-ges-2001.csv"), { ...GES, ignore: AFTERWARDS, seed })).card.training
          .heldOut,
      );
    }
    expect(sum(results.map(({ auc }) => auc.value)) / 5).toBeGreaterThanOrEqual(0.635);
    for (let fifth = 0; fifth < 5; fifth++) {
      const pooled = (field) => sum(results.map(({ fifths }) => fifths[fifth][field]));
      expect(Math.abs(pooled("actual") - pooled("expected")) / pooled("rows")).toBeLessThan(0.03);
    }
  });

  test.for([
    ["uk-stats19-2019.csv", "accident_severity"],
    ["michigan-pedestrian.csv", "Worst Injury in Crash"],
  ])("%s trains as it is, and beats naive Bayes", async ([name, target]) => {
    const { objections, training } = (await learnSeverity(dataset(`crashes/${name}`), { target })).card;
    expect(objections).toEqual([]);
    expect(training.structures[0].auc).toBeGreaterThanOrEqual(training.structures[1].auc);
  });
});
