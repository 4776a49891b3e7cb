import { mean, sum } from "../arithmetic.js";

/** How much a column of categories says of a class, as the mean over its one-hot columns. */
export interface Association {
  /** As scikit-learn's `chi2`, which counts only the rows where a one-hot column is 1. */
  chiSquared: number;
  /** In nats, as scikit-learn's `mutual_info_classif` on discrete features. */
  mutualInformation: number;
}

/** Classes are small whole numbers. A missing value (NaN) is 0 in every one-hot column. */
export function associationOf(categories: ArrayLike<number>, classes: Uint8Array): Association {
  const totals = new Float64Array(1 + classes.reduce((most, one) => Math.max(most, one), 0));
  const byCategory = new Map<number, Float64Array>();
  classes.forEach((one, row) => {
    totals[one]++;
    const category = categories[row];
    if (Number.isNaN(category)) return;
    if (!byCategory.has(category)) byCategory.set(category, new Float64Array(totals.length));
    byCategory.get(category)![one]++;
  });
  if (byCategory.size === 0) return { chiSquared: 0, mutualInformation: 0 };

  const ones = [...byCategory.values()];
  const informationOf = (counts: Float64Array): number =>
    overClasses(counts, totals, (seen, expected) => (seen > 0 ? seen * Math.log(seen / expected) : 0)) / classes.length;
  return {
    chiSquared: mean(
      ones.map((counts) => overClasses(counts, totals, (seen, expected) => (seen - expected) ** 2 / expected)),
    ),
    mutualInformation: mean(
      ones.map((counts) => informationOf(counts) + informationOf(totals.map((total, one) => total - counts[one]))),
    ),
  };
}

/** Sums a term of each class's count, and of the count that independence would give it. */
function overClasses(
  counts: Float64Array,
  totals: Float64Array,
  term: (seen: number, expected: number) => number,
): number {
  const share = sum(counts) / sum(totals);
  return sum(totals.map((total, one) => (total > 0 ? term(counts[one], share * total) : 0)));
}
