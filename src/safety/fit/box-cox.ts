import { mean } from "../../learn/arithmetic.js";

const WIDEST_LAMBDA = 10;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

export interface OutlierCap {
  /** The power that makes the values most nearly normal, by maximum likelihood. */
  lambda: number;
  /** So many standard deviations above the mean on that scale, taken back to the values' own. It may be infinite. */
  cap: number;
}

/** For positive values that are not all the same. */
export function boxCoxCap(values: Float64Array, deviations: number): OutlierCap {
  // Around their geometric mean, the likelihood depends only on the variance, and no power overflows.
  const centre = mean(values.map(Math.log));
  const logs = values.map((value) => Math.log(value) - centre);
  const lambda = leastAt((lambda) => momentsOf(logs, lambda).deviation, -WIDEST_LAMBDA, WIDEST_LAMBDA);
  const { middle, deviation } = momentsOf(logs, lambda);
  const limit = middle + deviations * deviation;
  if (lambda * limit <= -1) return { lambda, cap: Infinity };
  return { lambda, cap: Math.exp(centre + (lambda === 0 ? limit : Math.log1p(lambda * limit) / lambda)) };
}

function momentsOf(logs: Float64Array, lambda: number): { middle: number; deviation: number } {
  const transformed = lambda === 0 ? logs : logs.map((log) => Math.expm1(lambda * log) / lambda);
  const middle = mean(transformed);
  return { middle, deviation: Math.sqrt(mean(transformed.map((value) => (value - middle) ** 2))) };
}

/** By golden sections. */
function leastAt(cost: (at: number) => number, low: number, high: number): number {
  let inner = low + GOLDEN * (high - low);
  let least = cost(inner);
  while (Math.abs(high - low) > 1e-8) {
    const other = low + GOLDEN * (inner - low);
    const tried = cost(other);
    if (tried < least) [high, inner, least] = [inner, other, tried];
    else [low, high] = [high, other];
  }
  return inner;
}
