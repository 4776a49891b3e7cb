import { setImmediate } from "node:timers/promises";
import { UserError } from "../../common/errors.js";
import type { Dataset, Feature } from "../dataset.js";
import { uniform } from "../random.js";

/** A column as one byte a row, in memory that threads share. Bin 0 holds the missing values and rare categories. */
export interface BinnedColumn {
  bins: Uint8Array;
  /** For each bin, its median or its category. NaN for bin 0. */
  values: number[];
  /** For each bin, the float32 up to which it reaches. Null for categories. */
  edges: number[] | null;
  monotone: number;
}

const NUMBER_BINS = 63;
const CATEGORY_BINS = 255;
const SAMPLE_SIZE = 8192;
const LARGEST_FLOAT32 = 3.4028234663852886e38;

export async function binColumns({
  features,
  columns,
}: Pick<Dataset, "features" | "columns">): Promise<BinnedColumn[]> {
  const binned: BinnedColumn[] = [];
  for (const [index, feature] of features.entries()) {
    binned.push(feature.categories ? binCategories(feature, columns[index]) : binNumbers(feature, columns[index]));
    await setImmediate();
  }
  return binned;
}

function binCategories({ categories = [] }: Feature, column: Float32Array): BinnedColumn {
  const counts = new Int32Array(categories.length);
  for (const category of column) if (category >= 0) counts[category]++;
  const commonest = [...counts.keys()].sort((a, b) => counts[b] - counts[a]).slice(0, CATEGORY_BINS);
  const binOf = new Uint8Array(categories.length);
  commonest.forEach((category, rank) => (binOf[category] = rank + 1));
  const bins = new Uint8Array(new SharedArrayBuffer(column.length));
  for (let row = 0; row < column.length; row++) bins[row] = column[row] >= 0 ? binOf[column[row]] : 0;
  return { bins, values: [NaN, ...commonest], edges: null, monotone: 0 };
}

function binNumbers({ name, monotone }: Feature, column: Float32Array): BinnedColumn {
  if (hasInfinity(column)) {
    throw new UserError(`"${name}" has a number too large to learn from; keep it within 3e38, or leave it empty.`);
  }
  const sorted = sortedSample(column);
  const ends = binEnds(sorted);
  const values = ends.map((end, bin) => sorted[((ends[bin - 1] ?? 0) + end) >> 1] ?? 0);
  const edges = ends.map((end) => (end < sorted.length ? between(sorted[end - 1], sorted[end]) : LARGEST_FLOAT32));
  return { bins: assignBins(column, edges), values: [NaN, ...values], edges: [NaN, ...edges], monotone: monotone ?? 0 };
}

function hasInfinity(column: Float32Array): boolean {
  for (let row = 0; row < column.length; row++) if (Math.abs(column[row]) === Infinity) return true;
  return false;
}

/** One value from each stretch of the column, at a random place so that no pattern in the rows' order shows. */
function sortedSample(column: Float32Array): Float32Array {
  const stride = Math.ceil(column.length / SAMPLE_SIZE);
  const sample = new Float32Array(SAMPLE_SIZE);
  let count = 0;
  for (let start = 0; start < column.length; start += stride) {
    const value = column[start + Math.floor(uniform(0, start) * stride)];
    if (Number.isFinite(value)) sample[count++] = value;
  }
  return sample.subarray(0, count).sort();
}

/** Where each bin ends. A common value, such as zero, takes one bin, and the other values share the rest equally. */
function binEnds(sorted: Float32Array): number[] {
  const runs: number[] = [];
  for (let at = 0; at < sorted.length; at++) {
    if (sorted[at] === sorted[at - 1]) runs[runs.length - 1]++;
    else runs.push(1);
  }
  const size = runs.length <= NUMBER_BINS ? 1 : fairSize(runs, sorted.length);
  const ends: number[] = [];
  let [start, end] = [0, 0];
  for (const run of runs) {
    const isFull = end - start >= size || (run >= size && end > start);
    if (isFull && ends.length < NUMBER_BINS - 1) ends.push((start = end));
    end += run;
  }
  return [...ends, end];
}

function fairSize(runs: number[], count: number): number {
  let bins = NUMBER_BINS;
  for (const run of runs.filter((length) => length > 1).sort((a, b) => b - a)) {
    // A common value may also cut short the bin before it.
    if (run < count / bins || bins <= 2) break;
    [count, bins] = [count - run, bins - 2];
  }
  return count / bins;
}

// ONNX compares in float32, so an edge kept as a double would send boundary rows the other way.
function between(below: number, above: number): number {
  const middle = Math.fround((below + above) / 2);
  return middle < above ? middle + 0 : below + 0;
}

/** A binary search without branches. */
function assignBins(column: Float32Array, edges: number[]): Uint8Array {
  const padded = new Float32Array(NUMBER_BINS + 1).fill(Infinity);
  padded.set(edges);
  const bins = new Uint8Array(new SharedArrayBuffer(column.length));
  for (let row = 0; row < column.length; row++) {
    const value = column[row];
    let below = +(value > padded[31]) << 5;
    below += +(value > padded[below + 15]) << 4;
    below += +(value > padded[below + 7]) << 3;
    below += +(value > padded[below + 3]) << 2;
    below += +(value > padded[below + 1]) << 1;
    below += +(value > padded[below]);
    bins[row] = below + +(value === value);
  }
  return bins;
}
