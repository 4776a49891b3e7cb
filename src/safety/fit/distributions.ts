import digamma from "@stdlib/math-base-special-digamma";
import gammainc from "@stdlib/math-base-special-gammainc";
import trigamma from "@stdlib/math-base-special-trigamma";
import { mean } from "../../learn/arithmetic.js";

export const FAMILIES = ["exponential", "gamma"] as const;

/** An exponential's shape is 1. */
export interface Distribution {
  family: (typeof FAMILIES)[number];
  shape: number;
  location: number;
  scale: number;
}

export function cdf({ family, shape, location, scale }: Distribution, value: number): number {
  const standard = Math.max(0, (value - location) / scale);
  return family === "exponential" ? -Math.expm1(-standard) : gammainc(standard, shape);
}

/** By maximum likelihood, from values in order. */
export function fitExponential(sorted: Float64Array): Distribution {
  return { family: "exponential", shape: 1, location: sorted[0], scale: mean(sorted) - sorted[0] };
}

/** By maximum likelihood with the location at 0, from positive values: Minka's first guess, then Newton's steps. */
export function fitGamma(values: Float64Array): Distribution {
  const gap = Math.log(mean(values)) - mean(values.map(Math.log));
  let shape = (3 - gap + Math.sqrt((gap - 3) ** 2 + 24 * gap)) / (12 * gap);
  for (let step = 0; step < 8; step++) {
    shape -= (Math.log(shape) - digamma(shape) - gap) / (1 / shape - trigamma(shape));
  }
  return { family: "gamma", shape, location: 0, scale: mean(values) / shape };
}
