import fc from "fast-check";
import { expect, test } from "vitest";
import { mean } from "../../src/learn/arithmetic.js";
import { binColumns } from "../../src/learn/boost/bins.js";
import { indexesUpTo } from "../../src/learn/dataset.js";
import { Dice } from "../../src/learn/dice.js";
import { BLEND_OUTPUTS, blendToOnnx, checkBlendFile } from "../../src/learn/onnx/blend.js";
import { Session } from "../../src/learn/onnx/session.js";
import { poissonOfOne } from "../../src/learn/random.js";
import { bestWeights, predictionOf } from "../../src/learn/regression/blend.js";
import { fitRegressor } from "../../src/learn/regression/regressor.js";
import { REGRESSORS } from "../../src/learn/regression/settings.js";
import { rankByTarget } from "../../src/learn/regression/target-statistics.js";
import { expectedValue, isLeaf } from "../../src/learn/tree.js";
import { anyModel, anyRow, largestGap, SEEDED } from "./support.js";

const SETTINGS = { depth: 4, trees: 20, rate: 0.05, l2: 0, leastRows: 1, featureShare: 1 };
const FEATURES = [{ name: "x" }, { name: "y" }, { name: "kind", categories: [..."abcdefgh"] }];

/** The last category is only among the test rows, which are the last quarter. */
function simulate(count = 400) {
  const dice = new Dice(1, 1);
  const sometimes = (draw) => Float32Array.from({ length: count }, (_, row) => (dice.chance(0.1) ? NaN : draw(row)));
  const kind = sometimes((row) => dice.between(0, row < 0.75 * count ? 7 : 8));
  const columns = [sometimes(() => dice.normal()), sometimes(() => dice.between(0, 5)), kind];
  const target = kind.map((one, row) => 3 + (columns[0][row] > 0 ? (one || 1) % 3 : -1) + 0.3 * dice.normal());
  return { features: FEATURES, columns, target, trained: 0.75 * count };
}

async function fit(regressor, data, settings = {}) {
  const rows = indexesUpTo(data.target.length);
  return fitRegressor({
    ...{ regressor, columns: await binColumns(data), base: 3, seed: 1 },
    outcomes: { target: data.target, group: rows, range: data.range ?? [-Infinity, Infinity] },
    ...{ train: rows.slice(0, data.trained), test: rows.slice(data.trained), keepTrees: true },
    settings: { ...SETTINGS, ...settings },
  });
}

test("a stump's leaves are the residuals' sums over their counts and the penalty", async () => {
  const data = {
    features: [{ name: "x" }],
    columns: [Float32Array.of(1, 2, 3, 4, 5)],
    target: Float32Array.of(1, 2, 1, 5, 4),
    trained: 5,
  };
  const [{ rule, left, right }] = (await fit("boosting", data, { depth: 1, trees: 1, rate: 1, l2: 1 })).trees;
  // By hand, from a base of 3: (-2 - 1 - 2) / (3 + 1) and (2 + 1) / (2 + 1).
  expect([rule.threshold, left.value, right.value]).toEqual([3.5, -1.25, 1]);
});

test("a prediction past a target at the end of the range is not pulled back", async () => {
  const data = {
    features: [{ name: "x" }],
    columns: [Float32Array.of(1, 2)],
    target: Float32Array.of(2, 5),
    trained: 2,
  };
  const { trainScores } = await fit("boosting", { ...data, range: [1, 5] }, { depth: 1, trees: 2, rate: 1.5 });
  // By hand, from a base of 3: the first tree overshoots to 1.5 and 6, and the second moves only the first, to 2.25.
  expect([...trainScores]).toEqual([-0.75, 3]);
});

test.each(REGRESSORS)("the trees of %s give the test rows the scores that the fit gave them", async (regressor) => {
  const data = simulate();
  const { trees, testScores } = await fit(regressor, data);
  const walked = testScores.map((_, row) =>
    trees.reduce((sum, tree) => sum + expectedValue(tree, (at) => data.columns[at][data.trained + row]), 0),
  );
  expect(new Set(walked).size).toBeGreaterThan(5);
  expect(largestGap(walked, testScores)).toBe(0);
});

test("a symmetric tree asks one question on each level", async () => {
  const { trees } = await fit("symmetric", simulate(), { depth: 3 });
  const questionsOf = (tree) =>
    isLeaf(tree)
      ? []
      : [
          `${tree.feature} ${tree.rule.threshold ?? tree.rule.categories}`,
          ...questionsOf(tree.left),
          ...questionsOf(tree.right),
        ];
  expect(Math.max(...trees.map((tree) => questionsOf(tree).length))).toBe(7);
  expect(Math.max(...trees.map((tree) => new Set(questionsOf(tree)).size))).toBe(3);
});

test("a forest's trees each learn the whole target, from samples that differ", async () => {
  const { trees } = await fit("forest", simulate(), { depth: 1, trees: 30, rate: 1 });
  const spreads = trees.map(({ left, right }) => Math.abs(left.value - right.value));
  expect(Math.min(...spreads)).toBeGreaterThan(1.5);
  expect(new Set(spreads).size).toBe(30);
  const draws = Array.from({ length: 200_000 }, (_, key) => poissonOfOne(1, key));
  expect(mean(draws)).toBeCloseTo(1, 1);
  expect(mean(draws.map((count) => +(count === 0)))).toBeCloseTo(1 / Math.E, 2);
});

test("a training row's statistic comes from earlier rows only", () => {
  const column = { bins: Uint8Array.of(1, 1, 2, 2, 1, 2), values: [NaN, 7, 9], edges: null, monotone: 0 };
  const { bins, categories } = rankByTarget(column, Float32Array.of(5, 5, 1, 1, 0, 0), Int32Array.of(0, 1, 2, 3), 3);
  // By hand: the final means are 13/3 for 7, 5/3 for 9 and the prior 3. The training rows see 3, 4, 3 and 2.
  expect(categories).toEqual([9, NaN, 7]);
  expect([...bins]).toEqual([2, 3, 2, 1, 3, 1]);
});

test("the weights cancel errors that are opposed, and leave out a member that is no help", () => {
  const predictions = [Float64Array.of(2, 3), Float64Array.of(-2, -1), Float64Array.of(9, -9)];
  expect(bestWeights(predictions, Float32Array.of(1, 2), [-9, 9])).toEqual([0.75, 0.25, 0]);
});

test("ONNX Runtime gives a blend's prediction and each member's", () =>
  fc.assert(
    fc.asyncProperty(fc.tuple(anyModel, anyModel, anyModel), anyRow, async (models, row) => {
      const blendOf = (weights) => ({
        base: 3,
        range: [2, 4],
        members: models.map(({ trees }, at) => ({ trees, weight: weights[at] })),
      });
      const file = blendToOnnx(blendOf([0.2, 0.3, 0.5]), models[0].features);
      checkBlendFile(file, models[0].features);
      const answers = await (await Session.open(file, row.length, 9)).run(row, 1, BLEND_OUTPUTS);
      const expected = [
        [0.2, 0.3, 0.5],
        [1, 0, 0],
        [0, 1, 0],
        [0, 0, 1],
      ].map((weights) => predictionOf(blendOf(weights), row));
      expect(
        largestGap(
          expected,
          answers.map(([one]) => one),
        ),
      ).toBeLessThan(1e-6);
    }),
    { ...SEEDED, numRuns: 15 },
  ));
