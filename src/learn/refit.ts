import { TrainingPool } from "./boost/pool.js";
import type { BoosterSettings } from "./boost/settings.js";
import type { Division } from "./boost/task.js";
import { candidatesOf, shareOutcomes } from "./candidates.js";
import { checkEnoughClaims, checkTrainable, outcomesOf, type Dataset } from "./dataset.js";
import { sigmoid } from "./exposure.js";
import { fitCalibrated, modelOf, testLogOdds } from "./fitted.js";
import type { CalibratedModel } from "./model.js";
import { dealGroups } from "./selection/folds.js";

const FOLDS = 4;

/** Trains and calibrates again on some rows, with no search, and gives the annual probabilities of others. */
export async function refit(
  data: Dataset,
  settings: BoosterSettings,
  { train, test, threads }: Division & { threads?: number },
): Promise<{ model: CalibratedModel; annualProbability: Float64Array }> {
  checkTrainable(data);
  checkEnoughClaims(outcomesOf(data, train));
  return TrainingPool.during(threads, async (pool) => {
    const kept = await candidatesOf(data);
    const folds = dealGroups(data, train, FOLDS, settings.seed);
    const selection = { kept, byFold: folds.map(() => kept) };
    const fitted = await fitCalibrated(pool, shareOutcomes(data), { selection, settings }, folds, test);
    return { model: modelOf(fitted), annualProbability: testLogOdds(fitted).map(sigmoid) };
  });
}
