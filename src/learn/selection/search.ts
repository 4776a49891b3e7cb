import type { Progress } from "../../common/progress.js";
import type { BoosterSettings } from "../boost/settings.js";
import type { CrossValidation } from "./cross-validation.js";
import type { Recipe } from "./recipe.js";

/** What every step of choosing features works with. */
export interface Search {
  recipe: Recipe;
  validation: CrossValidation;
  settings: BoosterSettings;
  progress: Progress;
}
