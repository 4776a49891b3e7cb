import { indexOfLeast, mean, sum } from "../arithmetic.js";
import type { BoosterSettings } from "../boost/settings.js";
import { TREES_PER_CHECK, type Fit } from "../boost/task.js";
import { flatLogOdds } from "../calibration.js";
import type { Outcomes } from "../dataset.js";
import { lossesOf } from "../likelihood.js";
import { advantageOf } from "../validation/clustered.js";
import type { CrossValidation, Selection } from "./cross-validation.js";
import type { Recipe } from "./recipe.js";

const DEPTHS = [1, 2, 3, 4, 6];
const MOST_SEARCH_TREES = 600;
/** Even where the base features tell nothing, a search needs some trees to rank them and to try the families. */
const FEWEST_SEARCH_TREES = 30;
const PATIENCE = 4;
/** The model takes this many small steps for each of the search's, which averages out their randomness. */
const REFINEMENT = 3;
/**
 * A smaller set is preferred unless it loses by a standard error. But correlated features average out each other's
 * noise, so a set of fewer than this must win beyond noise.
 */
const FEW_FEATURES = 30;
/** Useless features make the loss worse, so they pass this far less often than a normal table suggests. */
const BEYOND_NOISE = 2;
/** Of the gain over a flat rate. In a large book even mere copies of features help significantly, but by less. */
const MATERIAL_SHARE = 0.03;
const ROWS_DRAWN_PER_CLAIM = 4;

/** Strongly regularised, since claims are rare and most of what a tree could learn from them is noise. */
export const pricingRecipe: Recipe = {
  folds: 4,
  balanced: false,

  async searchSettings(validation, selection, seed) {
    const settings = await chooseShape(validation, selection, restrainedSettings(validation.outcomes, seed), [1, 2]);
    return { ...settings, trees: Math.max(settings.trees, FEWEST_SEARCH_TREES) };
  },

  async finalSettings(validation, selection, search) {
    const settings = await chooseShape(validation, selection, search, DEPTHS);
    return { ...settings, trees: settings.trees * REFINEMENT, rate: settings.rate / REFINEMENT };
  },

  prefers: (smaller, to, { group }) =>
    advantageOf(smaller.losses, to.losses, group) >= (smaller.selection.kept.length < FEW_FEATURES ? BEYOND_NOISE : -1),

  improves(trial, on, outcomes) {
    const flatLoss = mean(lossesOf(on.scores.slice().fill(flatLogOdds(outcomes)), outcomes));
    const isMaterial = on.logLoss - trial.logLoss > MATERIAL_SHARE * (flatLoss - on.logLoss);
    return isMaterial && advantageOf(trial.losses, on.losses, outcomes.group) > BEYOND_NOISE;
  },
};

function restrainedSettings({ claimed }: Outcomes, seed: number): BoosterSettings {
  const claims = sum(claimed);
  return {
    depth: 1,
    trees: MOST_SEARCH_TREES,
    rate: 0.09,
    seed,
    balanced: false,
    monotone: true,
    l2: 10,
    leastCurvature: Math.max(2, Math.sqrt(claims) / 2),
    rowShare: Math.min(0.8, (ROWS_DRAWN_PER_CLAIM * claims) / (claimed.length - claims)),
    featureShare: 0.5,
    randomCuts: true,
  };
}

/** Goes deeper for as long as that pays, each depth with its best number of trees. */
async function chooseShape(
  validation: CrossValidation,
  selection: Selection,
  settings: BoosterSettings,
  depths: number[],
): Promise<BoosterSettings> {
  let best = { depth: 1, trees: 0, gain: 0 };
  for (const depth of depths) {
    const fits = await validation.fit(selection, { ...settings, depth, trees: MOST_SEARCH_TREES }, PATIENCE);
    const curve = pooledLosses(fits);
    const check = indexOfLeast(curve);
    const gain = curve[0] - curve[check];
    // The noise in a gain of log-likelihood is about its square root.
    if (gain > best.gain + Math.sqrt(best.gain)) best = { depth, trees: check * TREES_PER_CHECK, gain };
    else if (depth > 1) break;
  }
  return { ...settings, depth: best.depth, trees: best.trees };
}

/** A fold that has stopped keeps its last loss. The curve ends when half have, or one lucky fold would draw it on. */
function pooledLosses(fits: Fit[]): number[] {
  const lengths = fits.map(({ losses }) => losses.length).sort((a, b) => a - b);
  const length = lengths[(lengths.length - 1) >> 1];
  return Array.from({ length }, (_, at) => sum(fits.map(({ losses }) => losses[at] ?? losses.at(-1))));
}
