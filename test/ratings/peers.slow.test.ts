import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { REGRESSORS } from "../../src/learn/regression/settings.js";
import { rankingsOf } from "../../src/ratings/rankings.js";
import { ROAD_USERS } from "../../src/ratings/segments/segment.js";
import { fitRoads } from "../../src/ratings/training/train-roads.js";
import { drawSegments, STAR_RULE } from "../../src/simulate/roads.js";
import { DESIGN, tableFrom } from "./support.js";

// From scikit-learn 1.9.1, XGBoost 3.4 and CatBoost 1.2.10, by test/reference/road-ratings.py. The stars are simulated.
const PEERS = JSON.parse(readFileSync(new URL("peers.json", import.meta.url), "utf8"));

let card;
beforeAll(async () => {
  ({ card } = await fitRoads(await tableFrom(drawSegments(DESIGN)), {}));
}, 600_000);

describe.each(ROAD_USERS.map((user, at) => [user, at]))("for a %s", (user, at) => {
  for (const [member, regressor] of REGRESSORS.entries()) {
    test(`the error of ${regressor} is at most 5% above its peer's`, () => {
      expect(card.users[at].members[member].errors.rmse / PEERS.errors[user][regressor]).toBeLessThan(1.05);
    });
  }

  test("the ensemble's is at most 2% above the best peer's", () => {
    expect(card.users[at].heldOut.ensemble.rmse / Math.min(...Object.values(PEERS.errors[user]))).toBeLessThan(1.02);
  });

  test("the ensemble's is at most 2% above its best member's", () => {
    const { members, heldOut } = card.users[at];
    expect(heldOut.ensemble.rmse / Math.min(...members.map(({ errors }) => errors.rmse))).toBeLessThan(1.02);
  });

  test("the attributes of the rule have the most points", () => {
    const rule = ["speed_limit", ...Object.keys(STAR_RULE[user])];
    const foremost = rankingsOf(card).users[at].attributes.slice(0, rule.length);
    expect(foremost.map(({ attribute }) => attribute).sort()).toEqual(rule.sort());
  });
});

test("chi-squared and mutual information are scikit-learn's, for all 61 attributes", () => {
  const { chi_squared, mutual_information } = card.users[0].scores;
  expect(card.attributes).toHaveLength(61);
  card.attributes.forEach((name, at) => {
    expect(chi_squared[at]).toBeCloseTo(PEERS.carAssociations[name][0], 9);
    expect(mutual_information[at]).toBeCloseTo(PEERS.carAssociations[name][1], 9);
  });
});

test("stars that follow nothing give a model that may not be promoted", async () => {
  const rows = drawSegments({ roads: 10, segmentsPerRoad: 30, seed: 2 });
  const others = drawSegments({ roads: 10, segmentsPerRoad: 30, seed: 3 });
  const table = await tableFrom(
    rows.map((row, at) => ({ ...row, car_stars: others[at].car_stars })),
    ["car"],
  );
  const [one, two] = [await fitRoads(table, { threads: 1 }), await fitRoads(table, { threads: 2 })];
  expect(one.card.objections).toEqual(["for no road user is its held-out error 10% below that of guessing the mean"]);
  expect(Buffer.compare(one.onnx[0], two.onnx[0])).toBe(0);
});
