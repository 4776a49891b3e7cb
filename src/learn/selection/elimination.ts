import type { Candidate } from "../candidates.js";
import type { EliminationStep } from "../report.js";
import type { Selection, Trial } from "./cross-validation.js";
import type { Search } from "./search.js";

const KEPT_EACH_STEP = 0.6;

export interface Elimination {
  best: Trial;
  curve: EliminationStep[];
}

/** Recursive elimination: drops the features of least gain, several a step, and keeps the set that the recipe prefers. */
export async function eliminate(search: Search, start: Selection, stage: string): Promise<Elimination> {
  const { recipe, validation, settings, progress } = search;
  const sizes = [start.kept.length];
  while (sizes.at(-1)! > 1) sizes.push(Math.floor(sizes.at(-1)! * KEPT_EACH_STEP));

  const steps: Omit<EliminationStep, "chosen">[] = [];
  let selection = start;
  let chosen!: Trial;
  for (const size of sizes) {
    progress(stage, steps.length, sizes.length);
    const trial = await validation.try(firstOf(selection, size), settings);
    selection = rankedByGain(trial);
    steps.push({ features: size, logLoss: trial.logLoss, auc: trial.auc });
    if (size === sizes[0] || recipe.prefers(trial, chosen, validation.outcomes)) chosen = trial;
  }
  progress(stage, sizes.length, sizes.length);
  const chosenSize = chosen.selection.kept.length;
  return { best: chosen, curve: steps.map((step) => ({ ...step, chosen: step.features === chosenSize })) };
}

function firstOf({ kept, byFold }: Selection, size: number): Selection {
  return { kept: kept.slice(0, size), byFold: byFold.map((candidates) => candidates.slice(0, size)) };
}

/** The trial's own selection, with the greatest gains first. */
export function rankedByGain({ selection, fits }: Trial): Selection {
  const gains = selection.byFold.map((set, fold) => new Map(set.map((one, at) => [one, fits[fold].gains[at]])));
  const ranked = (candidates: Candidate[], by: Map<Candidate, number>[]): Candidate[] => {
    const gainOf = (candidate: Candidate): number => by.reduce((total, fold) => total + (fold.get(candidate) ?? 0), 0);
    return candidates.toSorted((a, b) => gainOf(b) - gainOf(a));
  };
  return {
    kept: ranked(selection.kept, gains),
    byFold: selection.byFold.map((candidates, fold) => ranked(candidates, [gains[fold]])),
  };
}
