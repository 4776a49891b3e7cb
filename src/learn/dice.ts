import { hash, uniform } from "./random.js";

/** A stream of random numbers that depends only on a seed and the stream's number. */
export class Dice {
  private readonly seeds: [number, number];
  private thrown = 0;

  constructor(seed: number, stream: number) {
    this.seeds = [hash(seed, stream), hash(stream, ~seed)];
  }

  uniform(): number {
    // Hashed twice: streams that differ in one seed alone are the same sequence from another start.
    return uniform(this.seeds[1], hash(this.seeds[0], this.thrown++));
  }

  chance(probability: number): boolean {
    return this.uniform() < probability;
  }

  /** A whole number from `low` up to, but not including, `high`. */
  between(low: number, high: number): number {
    return low + Math.floor(this.uniform() * (high - low));
  }

  exponential(): number {
    return -Math.log1p(-this.uniform());
  }

  normal(): number {
    return Math.sqrt(2 * this.exponential()) * Math.cos(2 * Math.PI * this.uniform());
  }

  /** With a mean of 1. */
  logNormal(spread: number): number {
    return Math.exp(spread * this.normal() - (spread * spread) / 2);
  }

  /** With a scale of 1, by Marsaglia and Tsang's method. */
  gamma(shape: number): number {
    if (shape < 1) return this.gamma(shape + 1) * this.uniform() ** (1 / shape);
    const mode = shape - 1 / 3;
    for (;;) {
      const normal = this.normal();
      const cube = (1 + normal / Math.sqrt(9 * mode)) ** 3;
      if (cube > 0 && -this.exponential() < (normal * normal) / 2 + mode * (1 - cube + Math.log(cube)))
        return mode * cube;
    }
  }

  poisson(mean: number): number {
    let count = 0;
    for (let waited = this.exponential(); waited < mean; waited += this.exponential()) count++;
    return count;
  }

  /** An index, drawn by shares that add up to 1. */
  pick(shares: readonly number[]): number {
    let left = this.uniform();
    let index = 0;
    while (index < shares.length - 1 && (left -= shares[index]) >= 0) index++;
    return index;
  }
}
