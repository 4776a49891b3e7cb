// Ordered target statistics (Prokhorenkova et al., 2018). A training row's category is replaced by the mean target of
// that category's earlier rows, in a random order, so that no row is told its own target. Other rows get the mean of all.
import type { BinnedColumn } from "../boost/bins.js";
import { hash } from "../random.js";
import { isLeaf, type Tree } from "../tree.js";

/** A mean starts from the prior, as if this many rows had it. */
const PRIOR_ROWS = 1;

/** A column of statistics. Its value is a rank: that of the category whose final mean is the nearest. */
export interface RankedColumn extends BinnedColumn {
  /** By rank, from the lowest mean. NaN stands for the missing values, and for categories that training never saw. */
  categories: number[];
}

export function shuffled(rows: Int32Array, seed: number): Int32Array {
  const order = rows.slice();
  for (let at = order.length - 1; at > 0; at--) {
    const other = hash(seed, at) % (at + 1);
    [order[at], order[other]] = [order[other], order[at]];
  }
  return order;
}

/** `order` is the training rows. A column may have up to 254 categories. */
export function rankByTarget(
  column: BinnedColumn,
  target: Float32Array,
  order: Int32Array,
  prior: number,
): RankedColumn {
  const totals = new Float64Array(column.values.length).fill(PRIOR_ROWS * prior);
  const counts = new Float64Array(column.values.length).fill(PRIOR_ROWS);
  const meanOf = (bin: number): number => totals[bin] / counts[bin];
  const soFar = new Float64Array(order.length);
  for (let at = 0; at < order.length; at++) {
    const bin = column.bins[order[at]];
    soFar[at] = meanOf(bin);
    totals[bin] += target[order[at]];
    counts[bin]++;
  }

  const seen = [...counts.keys()].filter((bin) => bin === 0 || counts[bin] > PRIOR_ROWS);
  const ranked = seen.sort((a, b) => meanOf(a) - meanOf(b));
  const rankOf = Uint8Array.from(counts, (_, bin) => 1 + ranked.indexOf(ranked.includes(bin) ? bin : 0));
  const borders = ranked.slice(1).map((bin, below) => (meanOf(ranked[below]) + meanOf(bin)) / 2);
  const bins = column.bins.map((bin) => rankOf[bin]);
  for (let at = 0; at < order.length; at++) {
    let below = 0;
    while (below < borders.length && soFar[at] > borders[below]) below++;
    bins[order[at]] = 1 + below;
  }
  const ranks = [NaN, ...ranked.map((_, below) => 1 + below)];
  return { bins, values: ranks, edges: ranks, monotone: 0, categories: ranked.map((bin) => column.values[bin]) };
}

/** The same tree with each cut of ranks as a set of categories, so that serving needs no statistics. */
export function withCategories(tree: Tree, columns: (BinnedColumn | RankedColumn)[]): Tree {
  if (isLeaf(tree)) return tree;
  const [left, right] = [withCategories(tree.left, columns), withCategories(tree.right, columns)];
  const column = columns[tree.feature];
  if (!("categories" in column && "threshold" in tree.rule)) return { ...tree, left, right };
  const [low, high] = [column.categories.slice(0, tree.rule.threshold), column.categories.slice(tree.rule.threshold)];
  // A rule lists the side that does not have the missing values.
  return low.includes(NaN)
    ? { ...tree, rule: { categories: high }, left: right, right: left }
    : { ...tree, rule: { categories: low }, left, right };
}
