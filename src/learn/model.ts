import type { Calibration } from "./calibration.js";
import type { Feature } from "./dataset.js";
import { expectedValue, type Tree } from "./tree.js";

/** Plain JSON. A row's score is the sum of its leaves, and the calibration turns that into annual log-odds. */
export interface CalibratedModel {
  /** The inputs, in order. Even a flat model has one, which it ignores. */
  features: Feature[];
  trees: Tree[];
  calibration: Calibration;
}

/** Annual log-odds, averaged over the features for which `known` has no value. */
export function expectedLogOdds(
  { trees, calibration }: CalibratedModel,
  known?: (feature: number) => number | undefined,
): number {
  const score = trees.reduce((total, tree) => total + expectedValue(tree, known), 0);
  return calibration.intercept + calibration.slope * score;
}

/** One row's annual log-odds, by walking the trees. Serving uses `Predictor`, which is checked against this. */
export function logOddsOf(model: CalibratedModel, row: ArrayLike<number>): number {
  return expectedLogOdds(model, (feature) => row[feature]);
}
