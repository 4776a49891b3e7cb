import { frequencyOf } from "../learn/exposure.js";

export interface Plan {
  /** The power to which relativity is raised: 0 ignores driving, and 1 prices it in full. */
  passThrough: number;
  largestDiscount: number;
  largestSurcharge: number;
  unratedFactor: number;
}

export const DEFAULT_PLAN: Plan = { passThrough: 0.5, largestDiscount: 0.25, largestSurcharge: 0.25, unratedFactor: 1 };

/** The claim frequency that a base premium already pays for. */
export interface Baseline {
  /** For a vehicle with no base premium. */
  meanFrequency: number;
  /** ln(frequency) = intercept + slope x ln(base premium), which is not trusted beyond the book's own base premiums. */
  intercept: number;
  slope: number;
  lowestBasePremium: number;
  highestBasePremium: number;
}

/** What a plan solves over the book, once, so that no other vehicle's trips move a premium. */
export interface BookBalance extends Baseline {
  balance: number;
}

/** All that pricing needs of a rated vehicle. */
export interface RatedRisk {
  probability: number;
  /** The stored one. */
  basePremium: number | null;
}

export function clamp(value: number, lowest: number, highest: number): number {
  return Math.min(Math.max(value, lowest), highest);
}

/** Expected claims over those that the base premium predicts, so that what it already prices is not charged twice. */
export function relativityOf({ probability, basePremium }: RatedRisk, baseline: Baseline): number {
  const { meanFrequency, intercept, slope, lowestBasePremium, highestBasePremium } = baseline;
  if (basePremium === null) return frequencyOf(probability) / meanFrequency;
  return (
    frequencyOf(probability) /
    Math.exp(intercept + slope * Math.log(clamp(basePremium, lowestBasePremium, highestBasePremium)))
  );
}

export function factorOf(relativity: number, balance: number, plan: Plan): number {
  return clamp(balance * relativity ** plan.passThrough, 1 - plan.largestDiscount, 1 + plan.largestSurcharge);
}
