import { words } from "../format.js";
import { graphql } from "../schema.js";

export interface Factor {
  name: string;
  states: string[];
  parents: string[];
  isTarget: boolean;
  isAssumed: boolean;
}

export type Evidence = { factor: string; state: string }[];

export interface Question {
  evidence: Evidence;
  /** The severity that is followed, such as injury. */
  outcome: string;
}

export const POSTERIOR = graphql(`
  fragment Posterior on Posterior {
    similarCrashes
    assumptions
    states {
      state
      probability
      interval {
        low
        high
      }
    }
  }
`);

/** From the address, which may be older than the network. */
export function readEvidence(text: string, factors: Factor[]): Evidence {
  const given = new URLSearchParams(text);
  return factors.flatMap(({ name, states, isTarget }) => {
    const state = given.get(name);
    return state !== null && states.includes(state) && !isTarget ? [{ factor: name, state }] : [];
  });
}

/** The empty state takes the factor out. */
export function withState(evidence: Evidence, factor: string, state: string): Evidence {
  return [...evidence.filter((each) => each.factor !== factor), ...(state ? [{ factor, state }] : [])];
}

export function describeEvidence(evidence: Evidence): string {
  return (
    evidence.map(({ factor, state }) => `${words(factor)}: ${words(state).toLowerCase()}`).join(" · ") || "Any crash"
  );
}
