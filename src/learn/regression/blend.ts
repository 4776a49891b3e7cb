import { clamp, errorWithin, indexOfLeast, type Range } from "../arithmetic.js";
import { expectedValue, type Tree } from "../tree.js";

/** Plain JSON. It predicts `base` plus the weighted sum of its members' scores, kept within `range`. */
export interface Blend {
  base: number;
  range: Range;
  /** One for each of `REGRESSORS`. A member's score is the sum of its leaves. */
  members: { weight: number; trees: Tree[] }[];
}

const WEIGHT_STEPS = 20;

/** One row's prediction, by walking the trees. Serving uses ONNX Runtime, which is checked against this. */
export function predictionOf({ base, range, members }: Blend, row: ArrayLike<number>): number {
  const scoreOf = (trees: Tree[]): number => trees.reduce((sum, tree) => sum + expectedValue(tree, (at) => row[at]), 0);
  return clamp(
    members.reduce((sum, { weight, trees }) => sum + weight * scoreOf(trees), base),
    ...range,
  );
}

export function mix(predictions: Float64Array[], weights: number[]): Float64Array {
  const mixed = new Float64Array(predictions[0].length);
  predictions.forEach((values, member) => values.forEach((value, row) => (mixed[row] += weights[member] * value)));
  return mixed;
}

/** The three weights, none negative and together 1, under which the predictions are nearest to the targets. */
export function bestWeights(predictions: Float64Array[], targets: Float32Array, range: Range): number[] {
  const grid: number[][] = [];
  for (let first = 0; first <= WEIGHT_STEPS; first++) {
    for (let second = 0; first + second <= WEIGHT_STEPS; second++) {
      grid.push([first, second, WEIGHT_STEPS - first - second].map((steps) => steps / WEIGHT_STEPS));
    }
  }
  return grid[indexOfLeast(grid.map((weights) => errorWithin(range, mix(predictions, weights), targets)))];
}
