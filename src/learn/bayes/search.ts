import type { Progress } from "../../common/progress.js";
import { sum } from "../arithmetic.js";
import { cliquesOf, costOf } from "./cliques.js";
import { countsOf, entriesOf, estimateTable, TARGET, type Cases } from "./estimate.js";
import { combinations, descendsFrom, type Node } from "./network.js";

const FOLDS = 5;
const MOST_ROUNDS = 8;
const MOST_OTHER_PARENTS = 2;
/** Each factor's parents are sought among this many, which keeps the search linear in the factors. */
const CANDIDATE_PARENTS = 12;
/** In log-likelihood. Chance alone seldom gives a move this much. */
const LEAST_GAIN = 2;
const LARGEST_TABLE = 10_000;
/** Keeps a query well under a millisecond. */
const GREATEST_COST = 2 ** 18;

export function naiveBayes(nodes: readonly Node[]): Node[] {
  return nodes.map((node, variable) => ({ ...node, parents: variable === TARGET ? [] : [TARGET] }));
}

/**
 * The target is every factor's parent, so that each factor alone has its true association with it. Up to two more
 * parents are added and removed greedily, by the cross-validated likelihood of the target given the factors.
 */
export function searchStructure(variables: readonly Node[], cases: Cases, progress: Progress): Node[] {
  const nodes = naiveBayes(variables);
  const score = new ConditionalScore(nodes, cases);
  const factors = [...nodes.keys()].slice(1);
  const candidates = factors.map((factor) => closestTo(factor, nodes, cases));

  for (let round = 0, hasMoved = true; hasMoved && round < MOST_ROUNDS; round++) {
    const moves = factors.flatMap((factor, index) => {
      progress(`Searching for a structure, round ${round + 1}`, index, factors.length);
      return candidates[index].flatMap((other) => {
        const parents = toggled(nodes, factor, other);
        return parents ? [{ factor, other, gain: score.gainOf(factor, parents) }] : [];
      });
    });
    hasMoved = false;
    // Moves that were judged apart may repeat each other, so each is judged again in its turn.
    for (const { factor, other } of moves.filter(({ gain }) => gain > LEAST_GAIN).sort((a, b) => b.gain - a.gain)) {
      const parents = toggled(nodes, factor, other);
      if (!parents || score.gainOf(factor, parents) <= LEAST_GAIN) continue;
      const moved = nodes.with(factor, { ...nodes[factor], parents });
      if (costOf(moved, cliquesOf(moved)) > GREATEST_COST) continue;
      nodes[factor] = moved[factor];
      score.adopt(factor, parents);
      hasMoved = true;
    }
  }
  return nodes;
}

/** A factor's parents with `other` removed, or else added; undefined if that is not allowed. */
function toggled(nodes: readonly Node[], factor: number, other: number): number[] | undefined {
  const { parents } = nodes[factor];
  if (parents.includes(other)) return parents.filter((parent) => parent !== other);
  const isAllowed =
    parents.length <= MOST_OTHER_PARENTS && combinations(nodes, [...parents, other, factor]) <= LARGEST_TABLE;
  return isAllowed && !descendsFrom(nodes, other, factor) ? [...parents, other] : undefined;
}

/** The factors that tell most about this one given the target, beyond what their number of states gives by chance. */
function closestTo(factor: number, nodes: readonly Node[], cases: Cases): number[] {
  const others = [...nodes.keys()].filter((other) => other !== TARGET && other !== factor);
  if (others.length <= CANDIDATE_PARENTS) return others;
  const fit = (variables: number[]): number =>
    sum(countsOf(nodes, cases, variables).map((count) => count && count * Math.log(count) - 0.5));
  const information = new Map(others.map((other) => [other, fit([TARGET, other, factor]) - fit([TARGET, other])]));
  return others.sort((a, b) => information.get(b)! - information.get(a)!).slice(0, CANDIDATE_PARENTS);
}

/** Arrays hold, for each case and class, a log-probability from tables that were learnt without the case's fold. */
class ConditionalScore {
  private readonly classes: number;
  private readonly terms: Float32Array[];
  private readonly totals: Float64Array;
  private current = 0;

  constructor(
    private readonly nodes: readonly Node[],
    private readonly cases: Cases,
  ) {
    this.classes = nodes[TARGET].states.length;
    const prior = countsOf(nodes, cases, [TARGET]);
    this.totals = new Float64Array(cases[TARGET].length * this.classes).map((_, at) =>
      Math.log(prior[at % this.classes] + 1),
    );
    this.terms = nodes.map(() => new Float32Array(this.totals.length));
    for (let factor = 1; factor < nodes.length; factor++) this.adopt(factor, nodes[factor].parents);
  }

  gainOf(factor: number, parents: number[]): number {
    return this.likelihood(this.terms[factor], this.termOf(factor, parents)) - this.current;
  }

  adopt(factor: number, parents: number[]): void {
    const [old, term] = [this.terms[factor], this.termOf(factor, parents)];
    this.current = this.likelihood(old, term);
    for (let at = 0; at < term.length; at++) this.totals[at] += term[at] - old[at];
    this.terms[factor] = term;
  }

  private likelihood(removed: Float32Array, added: Float32Array): number {
    const { totals, classes } = this;
    const truths = this.cases[TARGET];
    let likelihood = 0;
    for (let row = 0; row < truths.length; row++) {
      const own = row * classes + truths[row];
      const truth = totals[own] - removed[own] + added[own];
      let odds = 1;
      for (let at = row * classes; at < (row + 1) * classes; at++) {
        if (at !== own) odds += Math.exp(totals[at] - removed[at] + added[at] - truth);
      }
      likelihood -= Math.log(odds);
    }
    return likelihood;
  }

  private termOf(factor: number, parents: number[]): Float32Array {
    const { nodes, cases, classes } = this;
    const family = [...parents.slice(1), factor];
    const [entries, perClass, truths] = [entriesOf(nodes, cases, family), combinations(nodes, family), cases[TARGET]];
    const all = new Float64Array(classes * perClass);
    const byFold = Array.from({ length: FOLDS }, () => new Float64Array(all.length));
    for (let row = 0; row < truths.length; row++) {
      all[truths[row] * perClass + entries[row]]++;
      byFold[row % FOLDS][truths[row] * perClass + entries[row]]++;
    }
    const logs = byFold.map((own) =>
      estimateTable(
        all.map((count, at) => count - own[at]),
        classes,
        nodes[factor].states.length,
      ).map(Math.log),
    );
    const term = new Float32Array(this.totals.length);
    for (let row = 0; row < truths.length; row++) {
      for (let state = 0; state < classes; state++)
        term[row * classes + state] = logs[row % FOLDS][state * perClass + entries[row]];
    }
    return term;
  }
}
