import { hash, uniform } from "../random.js";
import { CUT_LENGTH, readCut, type Cut } from "./cut.js";
import { BIN_BYTES, type Histogram, type Slot } from "./histograms.js";
import { arena, splitKernel } from "./kernels.js";
import type { FitTask } from "./task.js";

/** A node's sums, and the bounds on the values of the leaves beneath it. */
export interface NodeTotals {
  gradient: number;
  curvature: number;
  lower: number;
  upper: number;
}

/** With less curvature in a node, a category's own claims are noise, and it goes with the missing values. */
const LEAST_CATEGORY_CURVATURE = 2;
/** Shrinks a category's effect when they are put in order. */
const CATEGORY_PENALTY = 10;

/** Finds a node's best cut among some of a fit's columns. */
export class CutSearch {
  private readonly best = arena.allocate(Float64Array, CUT_LENGTH);
  private readonly reordered = arena.allocate(Int32Array, 2 * 256);
  private scale = 1;

  constructor(
    private readonly task: FitTask,
    private readonly slots: Slot[],
  ) {}

  beginTree(scale: number): void {
    const { l2, leastCurvature } = this.task.settings;
    this.scale = scale;
    splitKernel.beginTree(this.best.byteOffset, l2 * scale, leastCurvature * scale);
  }

  find(node: NodeTotals, histogram: Histogram, seed: number): Cut | null {
    const { columns, settings } = this.task;
    const address = histogram.byteOffset;
    let bestColumn = -1;
    let bestOrder: number[] | null = null;
    splitKernel.beginNode(node.gradient, node.curvature, node.lower, node.upper);
    for (const slot of this.slots) {
      const { column, firstBin, binCount } = slot;
      if (settings.featureShare < 1 && uniform(seed, column) >= settings.featureShare) continue;
      const order = columns[column].edges ? null : this.orderCategories(slot, histogram);
      const isBest = order
        ? splitKernel.scan(this.reordered.byteOffset, 1, order.length, 0)
        : this.scanNumbers(address + firstBin * BIN_BYTES, binCount - 1, column, seed);
      if (!isBest) continue;
      bestColumn = column;
      bestOrder = order;
    }
    if (bestColumn < 0) return null;
    const cut = readCut(this.best, 0);
    cut.column = bestColumn;
    return bestOrder ? asCategoryCut(cut, bestOrder, node) : cut;
  }

  private scanNumbers(address: number, cutCount: number, column: number, seed: number): 0 | 1 {
    const { columns, settings } = this.task;
    const monotone = settings.monotone ? columns[column].monotone : 0;
    if (!settings.randomCuts) return splitKernel.scan(address, 1, cutCount, monotone);
    const cut = 1 + (hash(seed + 1, column) % cutCount);
    return splitKernel.scan(address, cut, cut, monotone);
  }

  /** In order of their effect, categories can be cut like a number (Fisher, 1958). Fills `reordered` to match. */
  private orderCategories({ firstBin, binCount }: Slot, histogram: Histogram): number[] {
    const curvatureOf = (bin: number): number => histogram[2 * (firstBin + bin)];
    const gradientOf = (bin: number): number => histogram[2 * (firstBin + bin) + 1];
    const effectOf = (bin: number): number => gradientOf(bin) / (curvatureOf(bin) + CATEGORY_PENALTY * this.scale);
    const add = (bin: number, place: number): void => {
      this.reordered[2 * place] += curvatureOf(bin);
      this.reordered[2 * place + 1] += gradientOf(bin);
    };
    const order: number[] = [];
    this.reordered.fill(0);
    for (let bin = 0; bin < binCount; bin++) {
      if (bin > 0 && curvatureOf(bin) >= LEAST_CATEGORY_CURVATURE * this.scale) order.push(bin);
      else add(bin, 0);
    }
    order.sort((a, b) => effectOf(a) - effectOf(b)).forEach((bin, rank) => add(bin, rank + 1));
    return order;
  }
}

/** A rule lists the categories that go left, so the side that has the missing values becomes the right. */
function asCategoryCut(cut: Cut, order: number[], node: NodeTotals): Cut {
  if (!cut.missingLeft) return { ...cut, leftBins: order.slice(0, cut.lastLeft) };
  return {
    ...cut,
    leftBins: order.slice(cut.lastLeft),
    missingLeft: false,
    leftGradient: node.gradient - cut.leftGradient,
    leftCurvature: node.curvature - cut.leftCurvature,
    leftValue: cut.rightValue,
    rightValue: cut.leftValue,
  };
}
