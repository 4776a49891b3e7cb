import type { Inference } from "./inference.js";
import type { Marginals } from "./junction-tree.js";
import { UNOBSERVED } from "./network.js";

/** What is known of one variable: a state, or shares of states that add up to 1. */
export interface Finding {
  variable: number;
  shares: { state: number; share: number }[];
}

export function combinationsIn(findings: readonly Finding[]): number {
  return findings.reduce((product, { shares }) => product * shares.length, 1);
}

/**
 * The share-weighted mean of the posteriors for each combination of states; this is not likelihood evidence.
 * Null if any combination is impossible.
 */
export function mixedPosterior(
  inference: Inference,
  marginals: Marginals,
  target: number,
  findings: readonly Finding[],
): Float64Array | null {
  const { nodes } = inference.tree;
  const evidence = new Int32Array(nodes.length).fill(UNOBSERVED);
  const mean = new Float64Array(nodes[target].states.length);
  for (let combination = combinationsIn(findings) - 1; combination >= 0; combination--) {
    let [weight, rest] = [1, combination];
    for (const { variable, shares } of findings) {
      const { state, share } = shares[rest % shares.length];
      evidence[variable] = state;
      weight *= share;
      rest = Math.floor(rest / shares.length);
    }
    const posterior = inference.posterior(marginals, target, evidence);
    if (!posterior) return null;
    for (let state = 0; state < mean.length; state++) mean[state] += weight * posterior[state];
  }
  return mean;
}
