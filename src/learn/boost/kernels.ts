// This thread's memory and the booster's kernels, whose sources describe the arguments. A thread runs one fit at a time.
import { Arena } from "../arena.js";
import type { Range } from "../arithmetic.js";
import { loadKernel } from "../kernel.js";

type Address = number;

/** `given` is the exposures, or the targets. */
export type Differentiate = (
  rows: Address,
  count: number,
  base: number,
  scores: Address,
  given: Address,
  weights: Address,
  work: Address,
  out: Address,
) => number;

interface GradientKernel {
  computeGradients: Differentiate;
  computeResiduals(...args: [...Parameters<Differentiate>, ...Range]): number;
}

interface RowKernel {
  sample(rows: Address, count: number, groups: Address, limits: Address, seed: number, spare: Address): number;
  listAll(rows: Address, count: number): void;
  partition(rows: Address, count: number, bins: Address, goesLeft: Address, spare: Address): number;
  addToScores(rows: Address, count: number, scores: Address, value: number): void;
}

interface HistogramKernel {
  accumulate(histogram: Address, block: Address, width: number, rows: Address, count: number, gradients: Address): void;
  clear(histogram: Address, bytes: number): void;
  subtract(histogram: Address, part: Address, bytes: number): void;
}

interface SplitKernel {
  beginTree(out: Address, l2: number, leastCurvature: number): void;
  beginNode(gradient: number, curvature: number, lower: number, upper: number): void;
  scan(histogram: Address, first: number, last: number, monotone: number): 0 | 1;
  addGains(histogram: Address, last: number, gains: Address): void;
  orderCategories(
    histogram: Address,
    binCount: number,
    least: number,
    shrinkage: number,
    order: Address,
    reordered: Address,
  ): number;
}

export const arena = new Arena();
export const gradientKernel = loadKernel<GradientKernel>("gradients", arena.memory);
export const rowKernel = loadKernel<RowKernel>("rows", arena.memory);
export const histogramKernel = loadKernel<HistogramKernel>("histograms", arena.memory);
export const splitKernel = loadKernel<SplitKernel>("splits", arena.memory);
