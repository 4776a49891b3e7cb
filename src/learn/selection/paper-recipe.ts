import { PLAIN_BOOSTING } from "../boost/settings.js";
import type { Recipe } from "./recipe.js";

/** The accident-risk paper's. Its search covers the same ground as its 500 trees, in steps ten times as long. */
export const paperRecipe: Recipe = {
  folds: 10,
  balanced: true,
  searchSettings: (_validation, _selection, seed) =>
    Promise.resolve({ ...PLAIN_BOOSTING, monotone: false, depth: 10, trees: 50, rate: 0.1, seed }),
  finalSettings: (_validation, _selection, search) => Promise.resolve({ ...search, trees: 500, rate: 0.01 }),
  prefers: (smaller, to) => smaller.auc >= to.auc,
  improves: (trial, on) => trial.auc > on.auc,
};
