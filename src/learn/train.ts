import { silently, type Progress } from "../common/progress.js";
import { TrainingPool } from "./boost/pool.js";
import { candidatesOf, shareOutcomes } from "./candidates.js";
import { checkTrainable, indexesUpTo, type Dataset } from "./dataset.js";
import { fitCalibrated, trimmed } from "./fitted.js";
import { choose } from "./selection/choose.js";
import { CrossValidation } from "./selection/cross-validation.js";
import type { FamiliesOf } from "./selection/families.js";
import { dealGroups, joinRows, leaveOut } from "./selection/folds.js";
import { paperRecipe } from "./selection/paper-recipe.js";
import { pricingRecipe } from "./selection/pricing-recipe.js";
import { conclude, type Trained } from "./trained.js";

export { fitFixed } from "./fit-fixed.js";
export { refit } from "./refit.js";
export type { Trained };

export interface TrainOptions {
  recipe: "pricing" | "paper";
  seed: number;
  threads?: number;
  progress?: Progress;
  /** A feature to report alone as a baseline. */
  baselineFeature?: string;
  /** Further candidates, asked for once, for the most useful of the base features that selection kept. */
  families?: FamiliesOf;
}

const RECIPES = { pricing: pricingRecipe, paper: paperRecipe };
const STAGE = "Fitting and validating";

/** Makes its choices on three quarters of the groups, reports on the other quarter, and then fits on them all. */
export async function trainModel(data: Dataset, options: TrainOptions): Promise<Trained> {
  const { seed, families, baselineFeature, progress = silently } = options;
  const recipe = RECIPES[options.recipe];
  checkTrainable(data);
  return TrainingPool.during(options.threads, async (pool) => {
    const candidates = await candidatesOf(data);
    const outcomes = shareOutcomes(data);
    const division = leaveOut(dealGroups(outcomes, indexesUpTo(outcomes.claimed.length), 4, seed), 3);
    const folds = dealGroups(outcomes, division.train, recipe.folds, seed + 1);
    const validation = new CrossValidation(pool, outcomes, folds, recipe.balanced);
    const { selection, settings, report } = await choose(recipe, validation, candidates, { seed, families, progress });
    const plan = { selection, settings };

    progress(STAGE, 0, 3);
    const tested = await fitCalibrated(pool, outcomes, plan, folds, division.test);
    progress(STAGE, 1, 3);
    // The folds grow instead of being dealt again, so each one's features are still chosen without its test rows.
    const additions = dealGroups(outcomes, division.test, recipe.folds, seed + 1).reverse();
    const grownFolds = folds.map((rows, fold) => joinRows([rows, additions[fold]]));
    const served = trimmed(await fitCalibrated(pool, outcomes, plan, grownFolds));
    progress(STAGE, 2, 3);
    const run = { outcomes, candidates, baselineFeature, division, tested, served };
    const trained = await conclude(pool, { ...run, recipe: options.recipe, settings, selection: report });
    progress(STAGE, 3, 3);
    return trained;
  });
}
