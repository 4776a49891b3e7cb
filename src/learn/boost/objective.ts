import { errorWithin, mean, sum } from "../arithmetic.js";
import { outcomesOf, pick, type Outcomes, type Targets } from "../dataset.js";
import { lossesOf } from "../likelihood.js";
import { gradientKernel, type Differentiate } from "./kernels.js";
import type { FitTask } from "./task.js";

/** All that depends on which loss the trees lower. */
export interface Objective {
  differentiate: Differentiate;
  /** What `differentiate` needs to know of each row, beside its weight. */
  given: ArrayLike<number>;
  weightOf(row: number): number;
  /** The share of the trees that learn from the row. */
  drawShareOf(row: number): number;
  testLoss(predictions: Float64Array): number;
  /** The furthest that a leaf may move a score, before the rate. */
  largestStep: number;
  /** With less curvature in a node, a category's own outcomes are noise, and it goes with the missing values. */
  leastCategoryCurvature: number;
  /** Shrinks a category's effect when they are put in order. */
  categoryPenalty: number;
}

export function objectiveOf(task: FitTask): Objective {
  return "target" in task.outcomes ? squaredLoss(task, task.outcomes) : claimLikelihood(task, task.outcomes);
}

function claimLikelihood({ train, test, settings }: FitTask, outcomes: Outcomes): Objective {
  const { claimed, exposure } = outcomes;
  const share = mean(pick(claimed, train));
  const classWeights = settings.balanced ? [0.5 / (1 - share), 0.5 / share] : [1, 1];
  const drawShares = [settings.rowShare, 1];
  const weights = [classWeights[0] / drawShares[0], -classWeights[1]];
  const tested = outcomesOf(outcomes, test);
  return {
    differentiate: gradientKernel.computeGradients,
    given: exposure,
    weightOf: (row) => weights[claimed[row]],
    drawShareOf: (row) => drawShares[claimed[row]],
    testLoss: (logOdds) => sum(lossesOf(logOdds, tested)),
    // A rare claim in a small leaf asks for a Newton step far beyond where the approximation holds.
    largestStep: 10,
    leastCategoryCurvature: 2,
    categoryPenalty: 10,
  };
}

function squaredLoss({ test, settings }: FitTask, { target, range }: Targets): Objective {
  const tested = pick(target, test);
  return {
    differentiate: (...args) => gradientKernel.computeResiduals(...args, ...range),
    given: target,
    weightOf: () => 1,
    drawShareOf: () => settings.rowShare,
    testLoss: (predictions) => errorWithin(range, predictions, tested),
    largestStep: Infinity,
    leastCategoryCurvature: 1,
    categoryPenalty: settings.l2,
  };
}
