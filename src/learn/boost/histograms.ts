import { arena, histogramKernel } from "./kernels.js";
import type { Rows, Span } from "./rows.js";
import type { FitTask } from "./task.js";

/** For each bin, its curvature and then its gradient. */
export type Histogram = Int32Array;

/** Where a column's bins lie in a histogram. */
export interface Slot {
  column: number;
  firstBin: number;
  binCount: number;
}

export const BIN_BYTES = 8;
/** So that the block being summed stays in the processor's first cache, and its offsets fit 16 bits. */
const BLOCK_BINS = 3072;
const TILE_ROWS = 256;

/** Sums the derivatives by bin for some of a fit's columns. kernels/histograms.ts describes the layout. */
export class Histograms {
  readonly slots: Slot[] = [];
  private readonly blocks: { cells: Uint16Array; width: number; firstBin: number }[];
  private readonly unused: Histogram[] = [];
  private binCount = 0;

  constructor(
    { columns, train }: FitTask,
    private readonly rows: Rows,
    ownColumns: number[],
  ) {
    for (const column of ownColumns) {
      const binCount = columns[column].values.length;
      this.slots.push({ column, firstBin: this.binCount, binCount });
      // An odd stride keeps the columns' commonest bins from falling into the same sets of the cache.
      this.binCount += binCount | 1;
    }
    const blockCount = Math.ceil(this.binCount / BLOCK_BINS);
    this.blocks = Array.from({ length: blockCount }, (_, block) =>
      this.slots.filter(({ firstBin }) => Math.floor((firstBin * blockCount) / this.binCount) === block),
    ).map((slots) => ({ cells: this.pack(slots, train.length), width: slots.length, firstBin: slots[0].firstBin }));
  }

  of({ address, count }: Span): Histogram {
    const histogram = this.unused.pop() ?? arena.allocate(Int32Array, 2 * this.binCount);
    histogramKernel.clear(histogram.byteOffset, histogram.byteLength);
    for (const { cells, width, firstBin } of this.blocks) {
      const start = histogram.byteOffset + firstBin * BIN_BYTES;
      histogramKernel.accumulate(start, cells.byteOffset, width, address, count, this.rows.gradients.byteOffset);
    }
    return histogram;
  }

  /** Turns a node's histogram into that of the rows which are not in `part`. */
  subtract(whole: Histogram, part: Histogram): Histogram {
    histogramKernel.subtract(whole.byteOffset, part.byteOffset, whole.byteLength);
    return whole;
  }

  release(histogram: Histogram): void {
    this.unused.push(histogram);
  }

  totalsOf(histogram: Histogram): { gradient: number; curvature: number } {
    const totals = { gradient: 0, curvature: 0 };
    for (let bin = 0; bin < this.slots[0].binCount; bin++) {
      totals.curvature += histogram[2 * bin];
      totals.gradient += histogram[2 * bin + 1];
    }
    return totals;
  }

  private pack(slots: Slot[], rowCount: number): Uint16Array {
    const width = slots.length;
    const cells = arena.allocate(Uint16Array, rowCount * width);
    for (let start = 0; start < rowCount; start += TILE_ROWS) {
      const end = Math.min(rowCount, start + TILE_ROWS);
      for (let place = 0; place < width; place++) {
        const bins = this.rows.bins[slots[place].column];
        const offset = slots[place].firstBin - slots[0].firstBin;
        for (let row = start; row < end; row++) cells[row * width + place] = (offset + bins[row]) * BIN_BYTES;
      }
    }
    return cells;
  }
}
