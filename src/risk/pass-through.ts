import { dot, sum } from "../learn/arithmetic.js";
import type { Outcomes } from "../learn/dataset.js";
import type { Estimate } from "../learn/report.js";
import { clusteredVariance, estimateOf } from "../learn/validation/clustered.js";

const MOST_STEPS = 50;
const TOLERANCE = 1e-8;

/**
 * The power of the predicted frequency that claims follow, beyond what base premiums tell: b in
 * ln(frequency) = a + b ln(predicted) + c ln(base premium), by Fisher scoring. Null where the rows cannot settle it.
 */
export function supportedPassThrough(
  frequencies: Float64Array,
  basePremiums: readonly (number | null)[],
  { claimed, exposure, group }: Outcomes,
): Estimate | null {
  const columns = [
    frequencies.map(() => 1),
    Float64Array.from(basePremiums, (premium) => Number(premium === null)),
    Float64Array.from(basePremiums, (premium) => Math.log(premium ?? 1)),
    frequencies.map(Math.log),
  ];
  const logFrequency = frequencies.map(() => Math.log(sum(claimed) / sum(exposure)));
  let power = 0;
  for (let step = 0; step < MOST_STEPS; step++) {
    const expected = logFrequency.map((value, row) => exposure[row] * Math.exp(value));
    const scores = expected.map((claims, row) => (claimed[row] ? claims / Math.expm1(claims) : -claims));
    const weights = expected.map((claims) => claims ** 2 / Math.expm1(claims));

    // On columns that are orthogonal under the weights each step is independent, and the last one is the power's.
    const directions = orthogonalised(columns, weights);
    const last = directions[columns.length - 1];
    if (!last) return null;
    for (const direction of directions) {
      if (!direction) continue;
      const size = dot(scores, direction.values) / direction.information;
      direction.values.forEach((value, row) => (logFrequency[row] += size * value));
    }
    const terms = scores.map((score, row) => (score * last.values[row]) / last.information);
    power += sum(terms);
    if (Math.abs(sum(terms)) < TOLERANCE) {
      const { value, high } = estimateOf(power, clusteredVariance(terms, group));
      return { value, low: 2 * value - high, high };
    }
  }
  return null;
}

interface Direction {
  values: Float64Array;
  information: number;
}

/** Gram-Schmidt. A column that adds nothing to those before it gives null. */
function orthogonalised(columns: readonly Float64Array[], weights: Float64Array): (Direction | null)[] {
  const product = (a: Float64Array, b: Float64Array): number =>
    weights.reduce((total, weight, row) => total + weight * a[row] * b[row], 0);
  const directions: (Direction | null)[] = [];
  for (const column of columns) {
    let values = column;
    for (const earlier of directions) {
      if (!earlier) continue;
      const share = product(values, earlier.values) / earlier.information;
      values = values.map((value, row) => value - share * earlier.values[row]);
    }
    const information = product(values, values);
    directions.push(information > 1e-12 * product(column, column) ? { values, information } : null);
  }
  return directions;
}
