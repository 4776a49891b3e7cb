import { hash, uniform } from "../random.js";
import { CUT_LENGTH, readCut, type Cut } from "./cut.js";
import { BIN_BYTES, type Histogram, type Slot } from "./histograms.js";
import { arena, splitKernel } from "./kernels.js";
import type { Objective } from "./objective.js";
import type { FitTask } from "./task.js";

/** A node's sums, and the bounds on the values of the leaves beneath it. */
export interface NodeTotals {
  gradient: number;
  curvature: number;
  lower: number;
  upper: number;
}

/** Finds a node's best cut among some of a fit's columns. */
export class CutSearch {
  private readonly best = arena.allocate(Float64Array, CUT_LENGTH);
  private readonly reordered = arena.allocate(Int32Array, 2 * 256);
  private readonly order = arena.allocate(Uint8Array, 256);
  private readonly sharedGains = arena.allocate(Float64Array, 256);
  private scale = 1;

  constructor(
    private readonly task: FitTask,
    private readonly objective: Objective,
    private readonly slots: Slot[],
  ) {}

  beginTree(scale: number): void {
    const { l2, leastCurvature } = this.task.settings;
    this.scale = scale;
    splitKernel.beginTree(this.best.byteOffset, l2 * scale, leastCurvature * scale);
  }

  find(node: NodeTotals, histogram: Histogram, seed: number): Cut | null {
    const { columns } = this.task;
    let best: Slot | undefined;
    beginNode(node);
    for (const slot of this.slots) {
      const { column, binCount } = slot;
      if (!this.isOffered(column, seed)) continue;
      const isBest = columns[column].edges
        ? this.scanNumbers(addressOf(slot, histogram), binCount - 1, column, seed)
        : splitKernel.scan(this.reordered.byteOffset, 1, this.orderCategories(slot, histogram), 0);
      if (isBest) best = slot;
    }
    if (!best) return null;
    const cut = this.readBest(best);
    if (columns[best.column].edges) return cut;
    return asCategoryCut(cut, Array.from(this.order.subarray(0, this.orderCategories(best, histogram))), node);
  }

  /** The one cut that gains most over a whole level, as each node would make it; null where it gains nothing. */
  findShared(level: { node: NodeTotals; histogram: Histogram }[], seed: number): (Cut | null)[] {
    const gains = this.sharedGains;
    let best = { slot: this.slots[0], cut: 0, gain: 0 };
    for (const slot of this.slots) {
      if (!this.isOffered(slot.column, seed)) continue;
      gains.fill(0, 0, slot.binCount);
      for (const { node, histogram } of level) {
        beginNode(node);
        splitKernel.addGains(addressOf(slot, histogram), slot.binCount - 1, gains.byteOffset);
      }
      for (let cut = 1; cut < slot.binCount; cut++) if (gains[cut] > best.gain) best = { slot, cut, gain: gains[cut] };
    }
    const { slot, cut } = best;
    return level.map(({ node, histogram }) => {
      beginNode(node);
      return cut > 0 && splitKernel.scan(addressOf(slot, histogram), cut, cut, 0) ? this.readBest(slot) : null;
    });
  }

  private isOffered(column: number, seed: number): boolean {
    const { featureShare } = this.task.settings;
    return featureShare >= 1 || uniform(seed, column) < featureShare;
  }

  private readBest({ column }: Slot): Cut {
    const cut = readCut(this.best, 0);
    cut.column = column;
    return cut;
  }

  private scanNumbers(address: number, cutCount: number, column: number, seed: number): 0 | 1 {
    const { columns, settings } = this.task;
    const monotone = settings.monotone ? columns[column].monotone : 0;
    if (!settings.randomCuts) return splitKernel.scan(address, 1, cutCount, monotone);
    const cut = 1 + (hash(seed + 1, column) % cutCount);
    return splitKernel.scan(address, cut, cut, monotone);
  }

  /** Fills `order` and `reordered`, and returns how many categories they hold. */
  private orderCategories(slot: Slot, histogram: Histogram): number {
    return splitKernel.orderCategories(
      addressOf(slot, histogram),
      slot.binCount,
      this.objective.leastCategoryCurvature * this.scale,
      this.objective.categoryPenalty * this.scale,
      this.order.byteOffset,
      this.reordered.byteOffset,
    );
  }
}

function beginNode({ gradient, curvature, lower, upper }: NodeTotals): void {
  splitKernel.beginNode(gradient, curvature, lower, upper);
}

function addressOf({ firstBin }: Slot, histogram: Histogram): number {
  return histogram.byteOffset + firstBin * BIN_BYTES;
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
