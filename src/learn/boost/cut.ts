import type { Rule } from "../tree.js";
import type { BinnedColumn } from "./bins.js";

/** A way to split a node, in bins. Sums are in the scaled units of the histograms. */
export interface Cut {
  gain: number;
  column: number;
  /** Of a number, the last bin that goes left. */
  lastLeft: number;
  missingLeft: boolean;
  leftGradient: number;
  leftCurvature: number;
  leftValue: number;
  rightValue: number;
  /** Of a category, the bins that go left. */
  leftBins: number[];
}

/** The numbers that a cut takes in an array, at most. */
export const CUT_LENGTH = 9 + 255;

/** The first seven numbers are those of kernels/splits.ts. */
export function readCut(numbers: Float64Array, at: number): Cut {
  const leftBins: number[] = [];
  for (let index = 0; index < numbers[at + 8]; index++) leftBins.push(numbers[at + 9 + index]);
  return {
    gain: numbers[at],
    lastLeft: numbers[at + 1],
    missingLeft: numbers[at + 2] === 1,
    leftGradient: numbers[at + 3],
    leftCurvature: numbers[at + 4],
    leftValue: numbers[at + 5],
    rightValue: numbers[at + 6],
    column: numbers[at + 7],
    leftBins,
  };
}

export function writeCut(numbers: Float64Array, at: number, cut: Cut): void {
  const { gain, lastLeft, missingLeft, leftGradient, leftCurvature, leftValue, rightValue, column, leftBins } = cut;
  const fields = [gain, lastLeft, +missingLeft, leftGradient, leftCurvature, leftValue, rightValue, column];
  numbers.set([...fields, leftBins.length, ...leftBins], at);
}

/** Marks with a 1 each bin that goes left. */
export function markLeft(cut: Cut, { edges }: BinnedColumn, goesLeft: Uint8Array): void {
  goesLeft.fill(0);
  goesLeft[0] = +cut.missingLeft;
  if (edges) goesLeft.fill(1, 1, cut.lastLeft + 1);
  else for (const bin of cut.leftBins) goesLeft[bin] = 1;
}

export function ruleOf({ lastLeft, missingLeft, leftBins }: Cut, { edges, values }: BinnedColumn): Rule {
  if (edges) return { threshold: edges[lastLeft], missingLeft };
  return { categories: leftBins.map((bin) => values[bin]).sort((a, b) => a - b) };
}
