import { candidatesOf, type Candidate } from "../candidates.js";
import type { Feature } from "../dataset.js";
import type { EliminationStep, FamilyResult } from "../report.js";
import type { Selection, Trial } from "./cross-validation.js";
import { eliminate, rankedByGain } from "./elimination.js";
import type { Search } from "./search.js";

export interface Family {
  name: string;
  features: Feature[];
  columns: Float32Array[];
}

export type FamiliesOf = (kept: Feature[]) => Promise<Family[]>;

/** The paper's number. Each one brings a column for every family, so this is also what bounds the memory. */
const MOST_PARENTS = 25;
const STAGE = "Trying families of features";

/** The paper's two steps: try each family beside the base features, then eliminate among those that helped. */
export async function chooseFamilies(
  search: Search,
  base: Trial,
  familiesOf: FamiliesOf,
): Promise<{ selection: Selection; results: FamilyResult[]; curve: EliminationStep[] }> {
  const { recipe, validation, settings, progress } = search;
  const parents = rankedByGain(base).kept.slice(0, MOST_PARENTS);
  const families = await familiesOf(parents.map(({ feature }) => feature));

  // A family echoes its parents, which all the folds chose together. So must the yardstick, or that would count as gain.
  const shared = validation.selecting(base.selection.kept);
  const without = await validation.try(shared, settings);
  const results: FamilyResult[] = [];
  const helpful: Candidate[] = [];
  for (const family of families) {
    progress(STAGE, results.length, families.length);
    const candidates = await candidatesOf(family, family.name);
    const trial = await validation.try(joined(shared, candidates), settings);
    const taken = recipe.improves(trial, without, validation.outcomes);
    const { auc, logLoss } = trial;
    results.push({ name: family.name, features: candidates.length, auc, logLoss, aucGain: auc - without.auc, taken });
    if (taken) helpful.push(...candidates);
  }
  progress(STAGE, families.length, families.length);
  if (helpful.length === 0) return { selection: base.selection, results, curve: [] };

  const { best, curve } = await eliminate(search, joined(base.selection, helpful), "Choosing among the families");
  return { selection: best.selection, results, curve };
}

function joined({ kept, byFold }: Selection, more: Candidate[]): Selection {
  return { kept: [...kept, ...more], byFold: byFold.map((candidates) => [...candidates, ...more]) };
}
