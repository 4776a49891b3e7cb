import { sumOf } from "../../common/collections.js";
import { UserError } from "../../common/errors.js";
import { Problem } from "../../common/problem.js";
import { dot } from "../../learn/arithmetic.js";
import { findFactor, findState } from "../../severity/evidence.js";
import type { SeverityModel } from "../../severity/severity-model.js";
import type { SeverityLink } from "../plans/terms.js";
import { conditionsOf, type Condition, type Mix } from "./conditions.js";

/** A mix in the form that `crashSeverity` takes. */
export interface MixEvidence {
  factor: string;
  shares: { state: string; share: number }[];
}

/** The cost of a claim given the levels chosen so far: one branch for each level of the next condition, and one for none. */
type CostTree = number | { levels: CostTree[]; unknown: CostTree };

/** The expected cost of a claim, from a severity network and a plan's cost for each severity. */
export class CostModel {
  readonly conditions: Condition[];
  private readonly costs: number[];
  private readonly tree: CostTree;

  constructor(
    readonly network: SeverityModel,
    link: SeverityLink,
  ) {
    if (!network.card.training?.statedRates) {
      throw new UserError(
        `Model ${network.version} has no stated base rate, and a crash sample's own is seldom the real one; ` +
          "train it with --base-rate.",
      );
    }
    this.conditions = conditionsOf(link);
    this.costs = costsByState(network, link);
    const target = findFactor(network.file, network.card.target);
    if (this.conditions.some(({ factor }) => findFactor(network.file, factor) === target))
      throw new UserError("The plan's severity ties driving to the severity itself; name one of its factors.");
    this.tree = this.grow([], 0);
  }

  get features(): string[] {
    return this.conditions.flatMap(({ features }) => features);
  }

  /** The mean over every combination of levels, with the conditions' shares multiplied. */
  costOf(mix: Mix, tree = this.tree, depth = 0): number {
    if (typeof tree === "number") return tree;
    const shares = mix[depth];
    if (!shares) return this.costOf(mix, tree.unknown, depth + 1);
    return sumOf(shares.keys(), (level) => shares[level] * this.costOf(mix, tree.levels[level], depth + 1));
  }

  evidenceOf(mix: Mix): MixEvidence[] {
    return this.conditions.flatMap(({ factor, states }, index) => {
      const shares = mix[index]?.map((share, level) => ({ state: states[level], share }));
      return shares ? [{ factor, shares }] : [];
    });
  }

  private grow(clues: { factor: string; state: string }[], depth: number): CostTree {
    if (depth === this.conditions.length) return dot(accepted(this.network.ask(clues)).probabilities, this.costs);
    const { factor, states } = this.conditions[depth];
    return {
      levels: states.map((state) => this.grow([...clues, { factor, state }], depth + 1)),
      unknown: this.grow(clues, depth + 1),
    };
  }
}

function costsByState({ file, card }: SeverityModel, { costs }: SeverityLink): number[] {
  const target = accepted(findFactor(file, card.target));
  const { states } = file.network[target];
  const given = new Map(costs.map(({ state, cost }) => [accepted(findState(file, target, state)), cost]));
  if (given.size === states.length && costs.length === states.length)
    return states.map((_, state) => given.get(state)!);
  throw new UserError(`The plan's severity needs one cost for each of ${states.join(", ")}.`);
}

function accepted<Answer>(answer: Answer | Problem): Answer {
  if (answer instanceof Problem) throw new UserError(`The plan's severity does not fit its network. ${answer.message}`);
  return answer;
}
