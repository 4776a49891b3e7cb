import type { BoosterSettings } from "../boost/settings.js";
import type { Outcomes } from "../dataset.js";
import type { CrossValidation, Selection, Trial } from "./cross-validation.js";

/** The choices in which ways of training differ. The steps themselves are the same for all. */
export interface Recipe {
  folds: number;
  balanced: boolean;
  /** Quick settings, for comparing sets of features. */
  searchSettings(validation: CrossValidation, selection: Selection, seed: number): Promise<BoosterSettings>;
  /** The model's own settings, once its features are known. */
  finalSettings(validation: CrossValidation, selection: Selection, search: BoosterSettings): Promise<BoosterSettings>;
  /** Whether a trial with fewer features should replace the choice so far. */
  prefers(smaller: Trial, to: Trial, outcomes: Outcomes): boolean;
  /** Whether a trial with further features has earned them. */
  improves(trial: Trial, on: Trial, outcomes: Outcomes): boolean;
}
