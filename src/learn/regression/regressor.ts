import type { BinnedColumn } from "../boost/bins.js";
import { boost } from "../boost/boost.js";
import { PLAIN_BOOSTING } from "../boost/settings.js";
import type { Fit, FitTask } from "../boost/task.js";
import { seatsFor } from "../boost/team.js";
import type { Targets } from "../dataset.js";
import { hash } from "../random.js";
import type { Regressor, RegressorSettings } from "./settings.js";
import { rankByTarget, shuffled, withCategories } from "./target-statistics.js";

export interface RegressorTask extends Omit<FitTask, "outcomes" | "settings" | "bagged" | "symmetric"> {
  regressor: Regressor;
  outcomes: Targets;
  settings: RegressorSettings;
  seed: number;
}

/** One fit of one of the three regressors, on this thread. */
export function fitRegressor(given: RegressorTask): Fit {
  const { regressor, seed, settings } = given;
  const task = {
    ...given,
    settings: { ...PLAIN_BOOSTING, ...settings, leastCurvature: settings.leastRows, seed },
    seat: seatsFor(1, 1)[0],
  };
  if (regressor !== "symmetric") return boost({ ...task, bagged: regressor === "forest" });
  const columns = asNumbers(given);
  const fit = boost({ ...task, columns, symmetric: true });
  return { ...fit, trees: fit.trees.map((tree) => withCategories(tree, columns)) };
}

/** Each column has an order of its own, so that no row has the first, noisy statistics of them all. */
function asNumbers({ columns, outcomes, train, base, seed }: RegressorTask): BinnedColumn[] {
  return columns.map((column, at) =>
    column.edges ? column : rankByTarget(column, outcomes.target, shuffled(train, hash(seed, at)), base),
  );
}
