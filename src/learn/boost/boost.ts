import { indexOfLeast, sum } from "../arithmetic.js";
import { outcomesOf } from "../dataset.js";
import { lossesOf } from "../likelihood.js";
import { hash } from "../random.js";
import type { Tree } from "../tree.js";
import { Grower } from "./grower.js";
import { arena } from "./kernels.js";
import { Rows } from "./rows.js";
import { TREES_PER_CHECK, type Fit, type FitTask } from "./task.js";
import { Team, type Seat } from "./team.js";

/** Gradient boosting, on this thread. */
export function boost(task: FitTask & { seat: Seat }): Fit {
  const { settings, train, base, patience, keepTrees } = task;
  arena.reset();
  const rows = new Rows(task);
  const grower = new Grower(task, rows, new Team(task.seat));
  const testOutcomes = outcomesOf(task.outcomes, task.test);
  const testScores = (): Float64Array => new Float64Array(rows.scores.subarray(train.length));
  const testLoss = (): number => {
    const logOdds = testScores().map((score) => base + score);
    return sum(lossesOf(logOdds, testOutcomes));
  };

  const trees: Tree[] = [];
  const losses = patience ? [testLoss()] : [];
  for (let round = 1; round <= settings.trees; round++) {
    const tree = grower.grow(hash(settings.seed, round));
    if (keepTrees) trees.push(tree);
    if (!patience || round % TREES_PER_CHECK !== 0) continue;
    losses.push(testLoss());
    if (losses.length - 1 - indexOfLeast(losses) >= patience) break;
  }
  const trainScores = new Float64Array(keepTrees ? rows.scores.subarray(0, train.length) : []);
  return { trees, trainScores, testScores: testScores(), gains: grower.gains, losses };
}
