import { sumOf } from "../common/collections.js";

/** How the values of one quantity were spread. */
export interface Histogram {
  name: string;
  /** The upper edges of all bins but the last, each included in its bin. */
  edges: number[];
  /** One for each bin, then one for missing values. */
  counts: number[];
}

/** With bins at the values' own deciles. */
export function histogramOf(name: string, values: ArrayLike<number>): Histogram {
  const sorted = Float64Array.from(values)
    .filter((value) => !Number.isNaN(value))
    .sort();
  const deciles = Array.from(
    { length: sorted.length > 0 ? 9 : 0 },
    (_, index) => sorted[Math.floor(((index + 1) * sorted.length) / 10)],
  );
  const histogram = emptied({ name, edges: [...new Set(deciles)] });
  for (let index = 0; index < values.length; index++) count(histogram, values[index]);
  return histogram;
}

export function emptied({ name, edges }: Omit<Histogram, "counts">): Histogram {
  return { name, edges, counts: new Array<number>(edges.length + 2).fill(0) };
}

export function count({ edges, counts }: Histogram, value: number): void {
  let bin = Number.isNaN(value) ? edges.length + 1 : 0;
  while (bin < edges.length && value > edges[bin]) bin++;
  counts[bin]++;
}

/** The population stability index of two histograms with the same bins. Null if either is empty. */
export function stabilityIndex(before: Histogram, after: Histogram): number | null {
  const [totalBefore, totalAfter] = [before, after].map(({ counts }) => sumOf(counts, (count) => count));
  if (totalBefore === 0 || totalAfter === 0) return null;
  return sumOf(before.counts.keys(), (bin) => {
    if (before.counts[bin] === 0 && after.counts[bin] === 0) return 0;
    // Half a vehicle stands in for none, whose logarithm is infinite.
    const [was, is] = [(before.counts[bin] || 0.5) / totalBefore, (after.counts[bin] || 0.5) / totalAfter];
    return (is - was) * Math.log(is / was);
  });
}
