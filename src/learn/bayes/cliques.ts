import { Dice } from "../dice.js";
import { combinations, type Node } from "./network.js";

export interface Clique {
  variables: number[];
  /** The clique that it hangs from, which comes later in the list; -1 for the last. */
  parent: number;
}

/** Below this cost a query is too quick to be worth improving. */
const CHEAP = 20_000;
/** Tries times the square of the variables, which bounds the work at some tens of milliseconds. */
const EFFORT = 100_000;

/** The cheapest of the greedy tree and some with shaken choices, which is often half the cost. It is always the same. */
export function bestCliquesOf(nodes: readonly Node[]): Clique[] {
  let best = cliquesOf(nodes);
  for (let tries = 1; tries * nodes.length ** 2 < EFFORT && costOf(nodes, best) > CHEAP; tries++) {
    const shaken = cliquesOf(nodes, new Dice(1, tries));
    if (costOf(nodes, shaken) < costOf(nodes, best)) best = shaken;
  }
  return best;
}

/** A junction tree of a graph: each family is within a clique, and the cliques that hold a variable are connected. */
export function cliquesOf(nodes: readonly Node[], dice?: Dice): Clique[] {
  const neighbours = nodes.map(() => new Set<number>());
  const connect = (group: readonly number[]): void => {
    for (const a of group) for (const b of group) if (a !== b) neighbours[a].add(b);
  };
  nodes.forEach(({ parents }, variable) => connect([...parents, variable]));

  const left = new Set(nodes.keys());
  const steps: number[][] = [];
  const stepOf: number[] = [];
  while (left.size > 0) {
    const variable = cheapestToEliminate(nodes, neighbours, left, dice);
    const around = [...neighbours[variable]];
    connect(around);
    for (const other of around) neighbours[other].delete(variable);
    left.delete(variable);
    stepOf[variable] = steps.push([variable, ...around]) - 1;
  }
  // Parts of the graph with no link between them hang from the last clique, and share nothing with it.
  const parentOf = ([, ...rest]: number[], step: number): number =>
    step === steps.length - 1 ? -1 : Math.min(steps.length - 1, ...rest.map((variable) => stepOf[variable]));
  return withoutSubsets(steps.map((variables, step) => ({ variables, parent: parentOf(variables, step) })));
}

/** The one that adds the least weight of new links, and then makes the smallest clique. */
function cheapestToEliminate(
  nodes: readonly Node[],
  neighbours: Set<number>[],
  left: Set<number>,
  dice?: Dice,
): number {
  let best = { variable: -1, fill: Infinity, size: Infinity };
  for (const variable of left) {
    const around = [...neighbours[variable]];
    let fill = 0;
    for (let first = 0; first < around.length && fill <= best.fill; first++) {
      const a = around[first];
      for (const b of around) if (a < b && !neighbours[a].has(b)) fill += combinations(nodes, [a, b]);
    }
    if (dice) fill *= 1 + 2 * dice.uniform();
    const size = combinations(nodes, [variable, ...around]);
    if (fill < best.fill || (fill === best.fill && size < best.size)) best = { variable, fill, size };
  }
  return best.variable;
}

/** A clique that holds all of its parent takes the parent's place. */
function withoutSubsets(cliques: Clique[]): Clique[] {
  const kept = new Set(cliques.keys());
  cliques.forEach(({ variables, parent }, index) => {
    if (parent < 0 || !cliques[parent].variables.every((variable) => variables.includes(variable))) return;
    cliques[parent].variables = variables;
    for (const other of cliques) if (other.parent === index) other.parent = parent;
    kept.delete(index);
  });
  const places = new Map([...kept].map((index, place) => [index, place]));
  return [...kept].map((index) => ({ ...cliques[index], parent: places.get(cliques[index].parent) ?? -1 }));
}

/** The entries of all the cliques' tables, each counted once more for every link that it takes part in. */
export function costOf(nodes: readonly Node[], cliques: readonly Clique[]): number {
  const sizeOf = (clique: number): number => (clique < 0 ? 0 : combinations(nodes, cliques[clique].variables));
  return cliques.reduce((cost, { parent }, index) => cost + 2 * sizeOf(index) + sizeOf(parent), 0);
}
