import fc from "fast-check";
import { binColumns } from "../../src/learn/boost/bins.js";
import { boost } from "../../src/learn/boost/boost.js";
import { PLAIN_BOOSTING } from "../../src/learn/boost/settings.js";
import { seatsFor } from "../../src/learn/boost/team.js";
import { indexesUpTo } from "../../src/learn/dataset.js";
import { toOnnx } from "../../src/learn/onnx/write.js";
import { Predictor } from "../../src/learn/predictor.js";

export const SEEDED = { seed: 1, numRuns: 40 };

export const serve = (model) => Predictor.load(toOnnx(model, null));

export const largestGap = (a, b) => a.reduce((most, value, at) => Math.max(most, Math.abs(value - b[at])), 0);

/** One fit on this thread, by default on every row and from even odds. Its `model` is not calibrated. */
export async function boostOn(data, settings, task = {}) {
  const fit = boost({
    columns: await binColumns(data),
    outcomes: data,
    train: indexesUpTo(data.claimed.length),
    test: new Int32Array(),
    settings: { ...PLAIN_BOOSTING, depth: 3, trees: 10, rate: 0.3, seed: 1, ...settings },
    base: 0,
    keepTrees: true,
    seat: seatsFor(1, 1)[0],
    ...task,
  });
  return { ...fit, model: { features: data.features, trees: fit.trees, calibration: { slope: 1, intercept: 0 } } };
}

/** Made by arithmetic, so that Python could make the same: p = (37i % 50 + 1) / 60, y = (7i² + 3i) % 61 / 61 < 0.8p. */
export function referencePredictions() {
  const rows = indexesUpTo(200);
  const probability = Float64Array.from(rows, (i) => (((i * 37) % 50) + 1) / 60);
  const claimed = Uint8Array.from(rows, (i) => +(((i * i * 7 + i * 3) % 61) / 61 < probability[i] * 0.8));
  return { probability, claimed, group: rows, exposure: new Float64Array(200).fill(1) };
}

const CATEGORIES = Array.from({ length: 70 }, (_, index) => `kind ${index}`);
const FEATURES = [..."abcde"].map((name) => ({ name })).concat({ name: "kind", categories: CATEGORIES });
const someNumber = fc.constantFrom(-1, 0, Math.fround(0.1), 1, 2);
const someCategory = fc.constantFrom(0, 1, 31, 32, 69);

function anyTree(depth) {
  const leaf = fc.record({
    value: fc.integer({ min: -64, max: 64 }).map((n) => n / 64),
    cover: fc.integer({ min: 1, max: 999 }),
  });
  if (depth === 0) return leaf;
  const onNumber = fc.record({
    feature: fc.nat(4),
    rule: fc.record({ threshold: someNumber, missingLeft: fc.boolean() }),
  });
  const categories = fc.uniqueArray(someCategory, { minLength: 1, maxLength: 3 });
  const onCategory = fc.record({ feature: fc.constant(5), rule: fc.record({ categories }) });
  const child = anyTree(depth - 1);
  const split = fc
    .tuple(fc.oneof(onNumber, onNumber, onCategory), child, child)
    .map(([test, left, right]) => ({ ...test, cover: left.cover + right.cover, left, right }));
  return fc.oneof(leaf, split, split, split);
}

/** Trees that repeat features, and rows that fall on their thresholds or are missing. */
export const anyModel = fc.record({
  features: fc.constant(FEATURES),
  trees: fc.array(anyTree(6), { minLength: 1, maxLength: 3 }),
  calibration: fc.record({ slope: fc.constantFrom(0.3, 1.1), intercept: fc.constantFrom(-3, 0.2) }),
});
const orMissing = (value) => fc.option(value, { nil: NaN });
export const anyRow = fc
  .tuple(...Array(5).fill(orMissing(someNumber)), orMissing(someCategory))
  .map((row) => Float32Array.from(row));
