import { indexOfLeast } from "../arithmetic.js";
import { hash } from "../random.js";
import type { Tree } from "../tree.js";
import { Grower } from "./grower.js";
import { arena } from "./kernels.js";
import { objectiveOf } from "./objective.js";
import { Rows } from "./rows.js";
import { TREES_PER_CHECK, type Fit, type FitTask } from "./task.js";
import { Team, type Seat } from "./team.js";

/** Gradient boosting, or a forest, on this thread. */
export function boost(task: FitTask & { seat: Seat }): Fit {
  const { settings, train, patience, keepTrees } = task;
  arena.reset();
  const objective = objectiveOf(task);
  const rows = new Rows(task, objective);
  const grower = new Grower(task, objective, rows, new Team(task.seat));
  const testScores = (): Float64Array => new Float64Array(rows.scores.subarray(train.length));
  const testLoss = (): number => objective.testLoss(testScores().map((score) => task.base + score));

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
