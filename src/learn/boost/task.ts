import type { Outcomes } from "../dataset.js";
import type { Tree } from "../tree.js";
import type { BinnedColumn } from "./bins.js";
import type { BoosterSettings } from "./settings.js";

/** Rows to learn from, and rows only to score. */
export interface Division {
  train: Int32Array;
  test: Int32Array;
}

export interface FitTask extends Division {
  columns: BinnedColumn[];
  outcomes: Outcomes;
  settings: BoosterSettings;
  /** The annual log-odds that boosting starts from. Scores leave it out. */
  base: number;
  /** Stops once so many checks in a row have not lowered the test rows' loss. */
  patience?: number;
  keepTrees?: boolean;
}

/** With `patience`, the test rows' loss is checked at the start and after every so many trees. */
export const TREES_PER_CHECK = 10;

export interface Fit {
  /** Their features count in the task's columns. */
  trees: Tree[];
  trainScores: Float64Array;
  testScores: Float64Array;
  /** For each column, the fall in training loss that its splits promised. */
  gains: Float64Array;
  /** The test rows' total loss at each check. */
  losses: number[];
}
