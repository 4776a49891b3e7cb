import { UserError } from "../../common/errors.js";

/** A discrete variable, and its place in a graph. Variables are known by their places in a list. */
export interface Node {
  name: string;
  states: string[];
  parents: number[];
}

export interface Variable extends Node {
  /** A row of probabilities for each combination of the parents' states. The first parent changes slowest. */
  table: number[];
  /** For each row, how many cases it is worth. Absent where the table was given and not learnt. */
  strengths?: number[];
}

export type Network = Variable[];

/** For each variable, its state's place in `states`, or `UNOBSERVED`. */
export type Evidence = ArrayLike<number>;
export const UNOBSERVED = -1;

/** How many combinations of states some variables have. */
export function combinations(nodes: readonly Node[], variables: readonly number[]): number {
  return variables.reduce((product, variable) => product * nodes[variable].states.length, 1);
}

/** Whether a path of arrows leads from `ancestor` to `variable`. */
export function descendsFrom(nodes: readonly Node[], variable: number, ancestor: number): boolean {
  const seen = new Set(nodes[variable].parents);
  for (const one of seen) for (const parent of nodes[one].parents) seen.add(parent);
  return seen.has(ancestor);
}

export function checkAcyclic(nodes: readonly Node[]): void {
  const looped = nodes.find((_, variable) => descendsFrom(nodes, variable, variable));
  if (looped)
    throw new UserError(`The arrows of the network lead from ${looped.name} back to itself; remove one of them.`);
}

/** Scales each row of `width` values to add up to 1. */
export function normalised(values: ArrayLike<number>, width: number): number[] {
  const table = Array.from(values);
  for (let row = 0; row < table.length; row += width) {
    let total = 0;
    for (let at = row; at < row + width; at++) total += table[at];
    for (let at = row; at < row + width; at++) table[at] /= total;
  }
  return table;
}
