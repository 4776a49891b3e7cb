import { expect, test } from "vitest";
import { flatLogOdds } from "../../src/learn/calibration.js";
import { verdictOn } from "../../src/learn/validation/verdict.js";
import { simulatePolicies } from "./simulate.js";

/** Simulated policies whose true log-odds are -2.5 + signal * x, each repeated in its group, judged under `model`. */
function judge({ signal, model, count = 10_000, repeats = 1, seed = 1 }) {
  const draw = ({ normal }) => [normal()];
  const data = simulatePolicies({ features: [{ name: "x" }], count, seed, draw, logOdds: ([x]) => -2.5 + signal * x });
  const group = Int32Array.from({ length: count * repeats }, (_, row) => row % count);
  const each = (values) => Array.from(group, (row) => values[row]);
  const outcomes = {
    claimed: Uint8Array.from(each(data.claimed)),
    exposure: Float64Array.from(each(data.exposure)),
    group,
  };
  const logOdds = Float64Array.from(each(data.columns[0]), model);
  return verdictOn(logOdds, logOdds.slice().fill(flatLogOdds(outcomes)), outcomes);
}

test("the truth is fit", () => {
  expect(judge({ signal: 0.5, model: (x) => -2.5 + 0.5 * x })).toMatchObject({ fit: true, reasons: [] });
});

test("a flat rate is not", () => {
  expect(judge({ signal: 0.5, model: () => -2.5 }).reasons).toEqual([
    "it does no better than a flat rate on held-out data",
  ]);
});

test("a model at the wrong level is badly calibrated", () => {
  const { reasons } = judge({ signal: 1, model: (x) => -2.2 + x });
  expect(reasons).toEqual([expect.stringMatching(/badly calibrated, expecting \d+ claims in the held-out data/)]);
});

test("a model at the right level but too timid is badly calibrated at its ends", () => {
  expect(judge({ signal: 1, model: (x) => -2.2 + 0.4 * x }).reasons.join()).toMatch(/safest fifth.*riskiest fifth/);
});

test("on repeated rows, chance is seldom significant and the truth is seldom called miscalibrated", () => {
  const many = (signal, model) =>
    Array.from({ length: 100 }, (_, seed) => judge({ signal, model, count: 400, repeats: 4, seed }));
  expect(many(0, (x) => -2.5 + 0.1 * x).filter(({ pValue }) => pValue < 0.01).length).toBeLessThanOrEqual(3);
  const refused = many(0.5, (x) => -2.5 + 0.5 * x).filter(({ reasons }) => reasons.join().includes("calibrated"));
  expect(refused.length).toBeLessThanOrEqual(4);
});
