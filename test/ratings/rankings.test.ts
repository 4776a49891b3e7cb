import { expect, test } from "vitest";
import { associationOf } from "../../src/learn/regression/association.js";
import { RANKING_METHODS } from "../../src/ratings/card.js";
import { rankingsOf } from "../../src/ratings/rankings.js";
import { groupsOf } from "../../src/ratings/training/rated-table.js";
import { drawSegments } from "../../src/simulate/roads.js";
import { tableFrom } from "./support.js";

test("chi-squared and mutual information are the means over the one-hot columns, and a blank is in none", () => {
  // scikit-learn 1.9.1, on x = pd.get_dummies([1, 1, 2, 2, 3, None, 1, 3]) and these classes:
  // chi2(x, y)[0].mean() and mutual_info_classif(x, y, discrete_features=True).mean().
  const found = associationOf([1, 1, 2, 2, 3, NaN, 1, 3], Uint8Array.of(1, 1, 3, 3, 5, 5, 3, 1));
  expect(found.chiSquared).toBeCloseTo(2.0370370370370368, 12);
  expect(found.mutualInformation).toBeCloseTo(0.21939182660446432, 12);
});

test("the top 30 get 30 points down to 1, which add up for each road user and overall", () => {
  const attributes = Array.from({ length: 33 }, (_, at) => `a${at}`);
  const falling = attributes.map((_, at) => 100 - at);
  const all = Object.fromEntries(RANKING_METHODS.map((method) => [method, falling]));
  const tied = attributes.map((_, at) => +(at >= 31));
  const { overall, users } = rankingsOf({
    attributes,
    users: [
      { roadUser: "car", scores: all },
      { roadUser: "bicycle", scores: { ...all, forest: tied } },
    ],
  });
  const pointsIn = (ranking) =>
    ["a0", "a29", "a30", "a31", "a32"].map((name) => ranking.find(({ attribute }) => attribute === name).points);
  expect(pointsIn(users[0].attributes)).toEqual([150, 5, 0, 0, 0]);
  expect(pointsIn(users[1].attributes)).toEqual([120, 4, 0, 30, 30]);
  expect(pointsIn(overall)).toEqual([270, 9, 0, 30, 30]);
  expect(overall[0].attribute).toBe("a0");
});

test.each([
  [5, "road", 5, 40],
  [2, "stretch", 20, 4],
])("%i roads are folded by %s", async (roads, foldedBy, groups, length) => {
  const table = await tableFrom(drawSegments({ roads, segmentsPerRoad: 40, seed: 1 }).toReversed());
  const found = groupsOf(table, Int32Array.from(table.road.keys()));
  expect(found).toEqual({ foldedBy, groups, group: table.road.map((_, row) => 1 + Math.floor(row / length)) });
});
