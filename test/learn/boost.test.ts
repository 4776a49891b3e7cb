import fc from "fast-check";
import { expect, test } from "vitest";
import { indexOfLeast, mean } from "../../src/learn/arithmetic.js";
import { indexesUpTo } from "../../src/learn/dataset.js";
import { logOddsOf } from "../../src/learn/model.js";
import { mixedPolicies, simulatePolicies } from "./simulate.js";
import { slowScores } from "./slow-booster.js";
import { boostOn, largestGap, SEEDED } from "./support.js";

const rowOf = (data, row) => data.columns.map((column) => column[row]);

test("class-weighted trees with missing values score as XGBoost's do", async () => {
  const i = indexesUpTo(600);
  const [a, b, c] = [(n) => (n * 7) % 23, (n) => (n * n) % 17, (n) => (n * 5) % 11].map((f) => Float32Array.from(i, f));
  const claimed = Uint8Array.from(i, (n) => +((n * n * 13 + n * 5) % 101 < 8 + 2 * a[n] + +(b[n] > 8) * 2 * c[n]));
  const columns = [a, b.map((value, n) => (n % 9 === 0 ? NaN : value)), c];
  const features = [..."abc"].map((name) => ({ name }));
  const { trainScores } = await boostOn(
    { features, columns, claimed, exposure: new Float64Array(600).fill(1), group: i },
    {},
  );
  // XGBoost 3.4.2: train(binary:logistic, max_depth=3, eta=0.3, hist, base_score=0.5, balanced weights, 10 rounds).
  const margins = [-0.717736, 0.264087, 0.336321, 0.928715, -0.393042, -0.489322, 0.102804, -1.421343];
  expect(largestGap(margins, trainScores)).toBeLessThan(1e-4);
});

test("the kernels agree with the plain twin, under exposure and with missing values", async () => {
  const settings = { depth: 3, trees: 3, rate: 0.5, l2: 1, leastCurvature: 1, balanced: false };
  const sizes = fc.record({
    seed: fc.nat(),
    count: fc.integer({ min: 100, max: 200 }),
    width: fc.integer({ min: 1, max: 11 }),
  });
  const agrees = async ({ seed, count, width }) => {
    const data = simulatePolicies({
      features: Array.from({ length: width }, (_, index) => ({ name: `x${index}` })),
      count,
      seed,
      draw: ({ next }) => Array.from({ length: width }, () => (next() < 0.1 ? NaN : Math.floor(6 * next()))),
      logOdds: ([first]) => (first > 2 ? 0.5 : -1.5),
      exposure: ({ next }) => 0.02 + 2 * next(),
    });
    expect(largestGap(slowScores(data, settings), (await boostOn(data, settings)).trainScores)).toBeLessThan(1e-4);
  };
  await fc.assert(fc.asyncProperty(sizes, agrees), { ...SEEDED, numRuns: 12 });
});

test("the trees give each raw row exactly the score that training gave its bins", async () => {
  const data = mixedPolicies(3000);
  const [train, rest] = [data.group.slice(0, 2000), data.group.slice(2000)];
  const { model, trainScores, testScores } = await boostOn(data, { depth: 6, rowShare: 0.5 }, { train, test: rest });
  expect(Array.from(data.group, (row) => logOddsOf(model, rowOf(data, row)))).toEqual([...trainScores, ...testScores]);
  expect(model.trees.map((tree) => tree.cover)).toEqual(Array(10).fill(2000));
});

test.each([1, -1])("a monotone constraint of %i holds against data that breaks it", async (monotone) => {
  const data = simulatePolicies({
    features: [{ name: "bound", monotone }, { name: "free" }],
    count: 4000,
    draw: ({ next, normal }) => [next() < 0.1 ? NaN : normal(), normal()],
    logOdds: ([bound, free]) => 2 * Math.sin(3 * (bound || 0) + free) + monotone * (bound || 0),
  });
  const { model } = await boostOn(data, { depth: 6, trees: 30 });
  for (const free of [NaN, -2, -1, -0.3, 0, 0.4, 1, 2]) {
    const sweep = Array.from({ length: 200 }, (_, step) => monotone * logOddsOf(model, [step / 25 - 4, free]));
    expect(sweep).toEqual(sweep.toSorted((a, b) => a - b));
    expect(sweep.at(-1)).toBeGreaterThan(sweep[0]);
  }
});

test("among thousands of categories the common ones are learnt, and a rare one is treated as unseen", async () => {
  const categories = Array.from({ length: 5000 }, (_, index) => `postcode ${index}`);
  const data = simulatePolicies({
    features: [{ name: "postcode", categories }],
    count: 20_000,
    draw: ({ next }) => [next() < 0.7 ? 4900 + Math.floor(100 * next()) : Math.floor(4900 * next())],
    logOdds: ([postcode]) => (postcode >= 4900 && postcode % 2 ? 0 : -2),
  });
  const { model } = await boostOn(data, { depth: 2 });
  const scoresFrom = (first) => Array.from({ length: 50 }, (_, index) => logOddsOf(model, [first + 2 * index]));
  expect(mean(scoresFrom(4901)) - mean(scoresFrom(4900))).toBeCloseTo(2, 0);
  const rare = [...categories.keys()].find((one) => data.columns[0].filter((value) => value === one).length === 1);
  expect(logOddsOf(model, [rare])).toBe(logOddsOf(model, [NaN]));
});

test("a table wider than one block of histograms finds its last column", async () => {
  const features = Array.from({ length: 150 }, (_, index) => ({ name: `x${index}` }));
  const draw = ({ next }) => features.map(next);
  const data = simulatePolicies({ features, count: 1000, draw, logOdds: (row) => (row[149] > 0.5 ? 2 : -2) });
  expect((await boostOn(data, { trees: 1 })).trees[0].feature).toBe(149);
});

test("boosting stops once the test rows' loss has stopped falling", async () => {
  const data = mixedPolicies(2000);
  const division = { train: data.group.slice(0, 1000), test: data.group.slice(1000) };
  const { losses, trees } = await boostOn(data, { trees: 1000, balanced: false }, { ...division, patience: 2 });
  expect(indexOfLeast(losses)).toBe(losses.length - 3);
  expect(trees.length).toBeLessThan(100);
});
