import { sumOf } from "../common/collections.js";
import { frequencyOf } from "../learn/exposure.js";
import { factorOf, relativityOf, type Baseline, type BookBalance, type Plan, type RatedRisk } from "./plan.js";

/** A line through fewer vehicles than this would mostly be their own risks. */
const FEWEST_FOR_A_SLOPE = 30;
const BISECTIONS = 60;

/** An empty book has no mean of its own, and takes `fallbackFrequency`. */
export function solveBalance(book: readonly RatedRisk[], plan: Plan, fallbackFrequency: number): BookBalance {
  const baseline = fitBaseline(book, fallbackFrequency);
  if (book.length === 0) return { ...baseline, balance: 1 };

  // Base premiums are the weights, unless so few are stored that they would not stand for the book.
  const priced = book.filter(({ basePremium }) => basePremium !== null);
  const isWeighted = 2 * priced.length >= book.length;
  const members = (isWeighted ? priced : book).map((risk) => ({
    weight: isWeighted ? risk.basePremium! : 1,
    relativity: relativityOf(risk, baseline),
  }));
  const surplus = (balance: number): number =>
    sumOf(members, ({ weight, relativity }) => weight * (factorOf(relativity, balance, plan) - 1));

  let [low, high] = [1e-3, 1e3];
  for (let step = 0; step < BISECTIONS; step++) {
    const middle = Math.sqrt(low * high);
    if (surplus(middle) < 0) low = middle;
    else high = middle;
  }
  return { ...baseline, balance: high };
}

function fitBaseline(book: readonly RatedRisk[], fallbackFrequency: number): Baseline {
  const meanOf = <Item>(items: readonly Item[], valueOf: (item: Item) => number): number =>
    sumOf(items, valueOf) / items.length;
  const meanFrequency =
    book.length > 0 ? meanOf(book, ({ probability }) => frequencyOf(probability)) : fallbackFrequency;
  const points = book
    .flatMap(({ probability, basePremium }) =>
      basePremium === null ? [] : [{ basePremium, x: Math.log(basePremium), y: Math.log(frequencyOf(probability)) }],
    )
    .sort((a, b) => a.x - b.x);
  if (points.length < FEWEST_FOR_A_SLOPE || points[0].x === points[points.length - 1].x) {
    return { meanFrequency, intercept: Math.log(meanFrequency), slope: 0, lowestBasePremium: 1, highestBasePremium: 1 };
  }

  const [meanX, meanY] = [meanOf(points, ({ x }) => x), meanOf(points, ({ y }) => y)];
  const slope = sumOf(points, ({ x, y }) => (x - meanX) * (y - meanY)) / sumOf(points, ({ x }) => (x - meanX) ** 2);
  // A line through logarithms predicts a geometric mean. Duan's smearing lifts it to the mean, as for a vehicle with none.
  const intercept = Math.log(meanOf(points, ({ x, y }) => Math.exp(y - slope * x)));
  return {
    meanFrequency,
    intercept,
    slope,
    lowestBasePremium: points[0].basePremium,
    highestBasePremium: points[points.length - 1].basePremium,
  };
}
