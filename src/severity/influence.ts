import { setImmediate } from "node:timers/promises";
import { Problem } from "../common/problem.js";
import { findState } from "./evidence.js";
import type { Posterior } from "./severity-model.js";

export interface Influence {
  factor: string;
  state: string;
  probability: number;
  /** From the probability without this level. */
  change: number;
  posterior: Posterior;
}

export interface Ranking {
  /** The state of the target whose probability is followed. */
  outcome: string;
  probability: number;
  /** Largest change first. */
  levels: Influence[];
}

/** The paper's ranking: how far each level of each other factor, added to the evidence, moves one outcome. */
export async function rankInfluences(
  baseline: Posterior,
  count: number,
  outcomeName?: string | null,
): Promise<Ranking | Problem> {
  const { model, target, findings } = baseline;
  const { network } = model.file;
  const outcome = outcomeName == null ? usualOutcome(baseline) : findState(model.file, target, outcomeName);
  if (outcome instanceof Problem) return outcome;

  const probability = baseline.probabilities[outcome];
  const levels: Influence[] = [];
  for (const [variable, { name: factor, states }] of network.entries()) {
    if (variable === target || findings.some((finding) => finding.variable === variable)) continue;
    for (const [place, state] of states.entries()) {
      if (place === 0 || findings.some(({ shares }) => shares.length > 1)) await setImmediate();
      const posterior = model.given([...findings, { variable, shares: [{ state: place, share: 1 }] }], target);
      if (posterior instanceof Problem) continue;
      const withLevel = posterior.probabilities[outcome];
      levels.push({ factor, state, probability: withLevel, change: withLevel - probability, posterior });
    }
  }
  levels.sort((a, b) => Math.abs(b.change) - Math.abs(a.change));
  return { outcome: network[target].states[outcome], probability, levels: levels.slice(0, count) };
}

/** Injury where there is such a state, and otherwise the rarest, which is usually the worst. */
function usualOutcome({ model, target }: Posterior): number {
  const injury = model.file.network[target].states.indexOf("injury");
  const { probabilities } = model.given([], target) as Posterior;
  return injury >= 0 ? injury : probabilities.indexOf(Math.min(...probabilities));
}
