import type { TrainingPool } from "./boost/pool.js";
import type { BoosterSettings } from "./boost/settings.js";
import type { Fit } from "./boost/task.js";
import { calibrate, cautiousSlope, fitPlatt, levelled, type Calibration } from "./calibration.js";
import { binsOf, type Candidate } from "./candidates.js";
import { outcomesOf, type Outcomes } from "./dataset.js";
import type { CalibratedModel } from "./model.js";
import { CrossValidation, type Selection } from "./selection/cross-validation.js";
import { joinRows } from "./selection/folds.js";
import { isLeaf, type Tree } from "./tree.js";

/** A model as training holds it: a fit to some candidates, and its calibration. */
export interface Fitted {
  candidates: Candidate[];
  fit: Fit;
  /** The log-odds that boosting started from. */
  base: number;
  calibration: Calibration;
}

export interface Plan {
  selection: Selection;
  settings: BoosterSettings;
}

/** Fits on the rows of all the folds, calibrates on their out-of-fold scores, and scores the test rows. */
export async function fitCalibrated(
  pool: TrainingPool,
  outcomes: Outcomes,
  { selection, settings }: Plan,
  folds: Int32Array[],
  test: Int32Array = new Int32Array(),
): Promise<Fitted> {
  const validation = new CrossValidation(pool, outcomes, folds, settings.balanced);
  const { scores } = await validation.try(selection, settings);
  const { base } = validation;
  const train = joinRows(folds).sort();
  const fit = await pool.fitTogether({ columns: binsOf(selection.kept), outcomes, settings, base, train, test });
  // With class weights, trees learn the claims by heart and score their training rows unlike any fresh ones.
  // Without, those scores can set the level, which matters because the folds' trees are not quite the model's.
  const calibration = settings.balanced
    ? fitPlatt(scores, validation.outcomes)
    : levelled(cautiousSlope(scores, validation.outcomes), fit.trainScores, outcomesOf(outcomes, train));
  return { candidates: selection.kept, fit, base, calibration };
}

export function testLogOdds({ fit, calibration }: Fitted): Float64Array {
  return calibrate(fit.testScores, calibration);
}

export function modelOf({ candidates, fit, calibration }: Fitted): CalibratedModel {
  return { features: candidates.map(({ feature }) => feature), trees: fit.trees, calibration };
}

/** Without the features that make no difference, so that serving need not compute them. */
export function trimmed(fitted: Fitted): Fitted {
  const { candidates, fit, calibration } = fitted;
  const used = [...candidates.keys()].filter((column) => calibration.slope > 0 && fit.gains[column] > 0);
  if (used.length === 0) {
    return { ...fitted, candidates: candidates.slice(0, 1), fit: { ...fit, trees: [], gains: new Float64Array(1) } };
  }
  const renumbered = (tree: Tree): Tree =>
    isLeaf(tree)
      ? tree
      : { ...tree, feature: used.indexOf(tree.feature), left: renumbered(tree.left), right: renumbered(tree.right) };
  return {
    ...fitted,
    candidates: used.map((column) => candidates[column]),
    fit: { ...fit, trees: fit.trees.map(renumbered), gains: Float64Array.from(used, (column) => fit.gains[column]) },
  };
}
