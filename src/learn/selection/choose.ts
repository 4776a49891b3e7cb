import type { Progress } from "../../common/progress.js";
import type { BoosterSettings } from "../boost/settings.js";
import type { Candidate } from "../candidates.js";
import type { SelectionReport } from "../report.js";
import type { CrossValidation, Selection } from "./cross-validation.js";
import { eliminate } from "./elimination.js";
import { chooseFamilies, type FamiliesOf } from "./families.js";
import type { Recipe } from "./recipe.js";

export interface Choices {
  selection: Selection;
  settings: BoosterSettings;
  report: SelectionReport;
}

/** Makes every choice about a model, from the rows of `validation` alone. */
export async function choose(
  recipe: Recipe,
  validation: CrossValidation,
  candidates: Candidate[],
  { seed, families, progress }: { seed: number; families?: FamiliesOf; progress: Progress },
): Promise<Choices> {
  const everything = validation.selecting(candidates);
  progress("Choosing depth and rounds", 0, 1);
  const search = { recipe, validation, progress, settings: await recipe.searchSettings(validation, everything, seed) };
  progress("Choosing depth and rounds", 1, 1);

  const { best, curve } = await eliminate(search, everything, "Choosing features");
  const extended = families && (await chooseFamilies(search, best, families));
  const selection = extended?.selection ?? best.selection;
  return {
    selection,
    settings: await recipe.finalSettings(validation, selection, search.settings),
    report: {
      folds: recipe.folds,
      elimination: curve,
      families: extended?.results ?? [],
      familyElimination: extended?.curve ?? [],
    },
  };
}
