import { MOST_DEPTH, type BoosterSettings } from "../boost/settings.js";

/** A random forest, gradient boosting, and boosting with symmetric trees on ordered target statistics. */
export const REGRESSORS = ["forest", "boosting", "symmetric"] as const;
export type Regressor = (typeof REGRESSORS)[number];

export interface RegressorSettings extends Pick<BoosterSettings, "depth" | "trees" | "rate" | "l2" | "featureShare"> {
  /** The fewest rows in a leaf. */
  leastRows: number;
}

const FOREST_TREES = 64;
/** A forest's trees would otherwise grow with the table, and the model's file with them. */
const MOST_FOREST_LEAVES = 1_000;
const MOST_ROUNDS = 600;
/** For effects that only add up. One cut learns little, so it takes a longer step. */
const STUMPS = { depth: 1, rate: 0.25 };

/** The settings that tuning tries on so many rows. For the boosters, `trees` is the most that it may keep. */
export function choicesFor(regressor: Regressor, rowCount: number): RegressorSettings[] {
  const boosted = { trees: MOST_ROUNDS, rate: 0.08, featureShare: 1 };
  switch (regressor) {
    case "forest": {
      const forest = { depth: MOST_DEPTH, trees: FOREST_TREES, rate: 1 / FOREST_TREES, l2: 0 };
      const leastRows = Math.max(3, Math.ceil(rowCount / MOST_FOREST_LEAVES));
      return [0.33, 0.67, 1].map((featureShare) => ({ ...forest, leastRows, featureShare }));
    }
    case "boosting":
      return [STUMPS, { depth: 2 }, { depth: 3 }, { depth: 5 }].map((shape) => ({
        ...boosted,
        ...shape,
        l2: 20,
        leastRows: 5,
      }));
    case "symmetric":
      return [2, 4, 6].map((depth) => ({ ...boosted, depth, l2: 3, leastRows: 1 }));
  }
}
