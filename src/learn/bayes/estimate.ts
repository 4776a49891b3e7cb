// Learning a network's tables. In all of this, variable 0 is the target, and is first among any variable's parents.
import { sum } from "../arithmetic.js";
import { combinations, normalised, type Network, type Node } from "./network.js";

/** For each variable, each case's state. */
export type Cases = Uint8Array[];

export const TARGET = 0;

/** How many cases a prior may be worth. The one that best predicts each case from the others is used. */
const PRIOR_WEIGHTS = [1, 4, 16, 64, 256, 1_024, 4_096];

export function someCases(cases: Cases, rows: ArrayLike<number>): Cases {
  return cases.map((column) => Uint8Array.from(rows, (row) => column[row]));
}

/** For each case, its entry in a table of some variables. */
export function entriesOf(nodes: readonly Node[], cases: Cases, variables: readonly number[]): Int32Array {
  const entries = new Int32Array(cases[TARGET].length);
  for (const variable of variables) {
    const [column, states] = [cases[variable], nodes[variable].states.length];
    for (let row = 0; row < entries.length; row++) entries[row] = entries[row] * states + column[row];
  }
  return entries;
}

/** `weights` has one for each state of the target. */
export function countsOf(
  nodes: readonly Node[],
  cases: Cases,
  variables: readonly number[],
  weights?: readonly number[],
): Float64Array {
  const counts = new Float64Array(combinations(nodes, variables));
  const entries = entriesOf(nodes, cases, variables);
  for (let row = 0; row < entries.length; row++) counts[entries[row]] += weights ? weights[cases[TARGET][row]] : 1;
  return counts;
}

/** `classWeights` correct a sample whose target's states are not in their real proportions. */
export function estimateNetwork(nodes: readonly Node[], cases: Cases, classWeights?: readonly number[]): Network {
  return nodes.map((node, variable) => {
    const [width, isChild] = [node.states.length, node.parents[0] === TARGET];
    // What is conditional on the target does not depend on its proportions.
    const counts = countsOf(nodes, cases, [...node.parents, variable], isChild ? undefined : classWeights);
    const table = estimateTable(counts, isChild ? nodes[TARGET].states.length : 1, width);
    // The data say how much to smooth, but not that a row with few cases is well known.
    const strengths = Array.from(
      { length: counts.length / width },
      (_, row) => sum(counts.subarray(row * width, (row + 1) * width)) + width,
    );
    return { ...node, table, strengths };
  });
}

/**
 * A table from counts laid out as class, other parents, state. A thin row leans on a prior that has the effect of the
 * class and that of the other parents, but no interaction, and each of those leans on the variable's own shares.
 */
export function estimateTable(counts: Float64Array, classes: number, width: number): number[] {
  const perClass = counts.length / classes;
  const [overall, byClass, byOthers] = [width, classes * width, perClass].map((length) => new Float64Array(length));
  counts.forEach((count, at) => {
    overall[at % width] += count;
    byClass[Math.floor(at / perClass) * width + (at % width)] += count;
    byOthers[at % perClass] += count;
  });
  const shares = normalised(
    overall.map((count) => count + 0.5),
    width,
  );
  if (counts.length === width) return shares;

  const [classEffect, otherEffect] = [byClass, byOthers].map((some) =>
    smoothed(
      some,
      width,
      Array.from(some, (_, at) => shares[at % width]),
    ),
  );
  if (perClass === width) return classEffect;
  if (classes === 1) return otherEffect;
  const both = counts.map(
    (_, at) =>
      (classEffect[Math.floor(at / perClass) * width + (at % width)] * otherEffect[at % perClass]) / shares[at % width],
  );
  return smoothed(counts, width, normalised(both, width));
}

function smoothed(counts: Float64Array, width: number, prior: number[]): number[] {
  const fits = PRIOR_WEIGHTS.map(() => 0);
  for (let row = 0; row < counts.length; row += width) {
    const others = Math.max(0, sum(counts.subarray(row, row + width)) - 1);
    for (let at = row; at < row + width; at++) {
      if (counts[at] === 0) continue;
      const like = Math.max(0, counts[at] - 1);
      PRIOR_WEIGHTS.forEach(
        (weight, index) => (fits[index] += counts[at] * Math.log((like + weight * prior[at]) / (others + weight))),
      );
    }
  }
  const weight = PRIOR_WEIGHTS[fits.lastIndexOf(Math.max(...fits))];
  return normalised(
    counts.map((count, at) => count + weight * prior[at]),
    width,
  );
}

/** Schwarz's criterion, with tables by maximum likelihood. Higher is better. */
export function bicOf(nodes: readonly Node[], cases: Cases): number {
  return sum(
    nodes.map(({ parents, states }, variable) => {
      const counts = countsOf(nodes, cases, [...parents, variable]);
      const shares = normalised(counts, states.length);
      const parameters = combinations(nodes, parents) * (states.length - 1);
      return (
        sum(counts.map((count, at) => count && count * Math.log(shares[at]))) -
        (parameters * Math.log(cases[TARGET].length)) / 2
      );
    }),
  );
}

/** For each case, the probability of each state of the target given all the other variables. */
export function classify(network: Network, cases: Cases): number[] {
  const [count, classes] = [cases[TARGET].length, network[TARGET].states.length];
  const logs = new Float64Array(count * classes);
  network.forEach(({ parents, table }, variable) => {
    if (variable !== TARGET && parents[0] !== TARGET) return;
    const logTable = table.map(Math.log);
    for (let state = 0; state < classes; state++) {
      const supposed = cases.with(TARGET, new Uint8Array(count).fill(state));
      entriesOf(network, supposed, [...parents, variable]).forEach(
        (entry, row) => (logs[row * classes + state] += logTable[entry]),
      );
    }
  });
  return normalised(
    logs.map((log, at) =>
      Math.exp(log - Math.max(...logs.subarray(at - (at % classes), at - (at % classes) + classes))),
    ),
    classes,
  );
}
