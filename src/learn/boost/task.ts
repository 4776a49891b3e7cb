import type { Outcomes, Targets } from "../dataset.js";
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
  /** Claims are learnt by their likelihood, and targets by squared loss. */
  outcomes: Outcomes | Targets;
  settings: BoosterSettings;
  /** The annual log-odds, or the target, that boosting starts from. Scores leave it out. */
  base: number;
  /** Stops once so many checks in a row have not lowered the test rows' loss. */
  patience?: number;
  keepTrees?: boolean;
  /** Makes a forest: each tree learns the targets afresh, from its own bootstrap sample of the rows. */
  bagged?: boolean;
  /** All nodes of a level share one cut. For a thread alone, and for columns of numbers. */
  symmetric?: boolean;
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
