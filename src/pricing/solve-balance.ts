import { sumOf } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { clamp, sum } from "../learn/arithmetic.js";
import {
  baselineLossOf,
  expectedLossOf,
  type Baseline,
  type BookBalance,
  type Bounds,
  type RatedRisk,
} from "./factor.js";

/** A line through fewer vehicles than this would mostly be their own risks. */
const FEWEST_FOR_A_SLOPE = 30;
const BISECTIONS = 60;
const LARGEST_IMBALANCE = 0.005;

/** An empty book has no mean of its own, and takes `fallbackLoss`. */
export function solveBalance(book: readonly RatedRisk[], bounds: Bounds, fallbackLoss: number): BookBalance {
  const baseline = fitBaseline(book, fallbackLoss);
  if (book.length === 0 || bounds.passThrough === 0) return { ...baseline, balance: 1 };

  // Base premiums are the weights, unless so few are stored that they would not stand for the book.
  const priced = book.filter(({ basePremium }) => basePremium !== null);
  const isWeighted = 2 * priced.length >= book.length;
  const members = isWeighted ? priced : book;
  const weights = new Float64Array(members.map(({ basePremium }) => (isWeighted ? basePremium! : 1)));
  const unbalanced = new Float64Array(
    members.map((risk) => (expectedLossOf(risk) / baselineLossOf(risk, baseline)) ** bounds.passThrough),
  );
  const [lowest, highest] = [1 - bounds.largestDiscount, 1 + bounds.largestSurcharge];
  const surplus = (balance: number): number => {
    let total = 0;
    for (let at = 0; at < weights.length; at++)
      total += weights[at] * (clamp(balance * unbalanced[at], lowest, highest) - 1);
    return total;
  };

  let [low, high] = [1e-3, 1e3];
  for (let step = 0; step < BISECTIONS; step++) {
    const middle = Math.sqrt(low * high);
    if (surplus(middle) < 0) low = middle;
    else high = middle;
  }
  if (Math.abs(surplus(high)) <= LARGEST_IMBALANCE * sum(weights)) return { ...baseline, balance: high };
  throw new UserError(
    "The plan cannot balance: no level makes the premiums sum to the base premiums; lower its pass-through.",
  );
}

function fitBaseline(book: readonly RatedRisk[], fallbackLoss: number): Baseline {
  const meanOf = <Item>(items: readonly Item[], valueOf: (item: Item) => number): number =>
    sumOf(items, valueOf) / items.length;
  const meanLoss = book.length > 0 ? meanOf(book, expectedLossOf) : fallbackLoss;
  const priced = book.filter(({ basePremium }) => basePremium !== null);
  const lowestBasePremium = priced.reduce((lowest, { basePremium }) => Math.min(lowest, basePremium!), Infinity);
  const highestBasePremium = priced.reduce((highest, { basePremium }) => Math.max(highest, basePremium!), 0);
  if (priced.length < FEWEST_FOR_A_SLOPE || lowestBasePremium === highestBasePremium)
    return { meanLoss, intercept: Math.log(meanLoss), slope: 0, lowestBasePremium: 1, highestBasePremium: 1 };

  const points = priced.map((risk) => ({ x: Math.log(risk.basePremium!), y: Math.log(expectedLossOf(risk)) }));
  const [meanX, meanY] = [meanOf(points, ({ x }) => x), meanOf(points, ({ y }) => y)];
  const slope = sumOf(points, ({ x, y }) => (x - meanX) * (y - meanY)) / sumOf(points, ({ x }) => (x - meanX) ** 2);
  // A line through logarithms predicts a geometric mean. Duan's smearing lifts it to the mean, as for a vehicle with none.
  const intercept = Math.log(meanOf(points, ({ x, y }) => Math.exp(y - slope * x)));
  return { meanLoss, intercept, slope, lowestBasePremium, highestBasePremium };
}
