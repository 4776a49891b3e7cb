// From a probability to a factor. Nothing here reads the store, so a quote's stored inputs replay it exactly.
import { clamp } from "../learn/arithmetic.js";
import { frequencyOf } from "../learn/exposure.js";
import type { Terms } from "./plans/terms.js";

export type Bounds = Pick<Terms, "passThrough" | "largestDiscount" | "largestSurcharge">;

/** All that pricing needs of a rated vehicle. */
export interface RatedRisk {
  probability: number;
  /** Null where every claim costs the same. */
  claimCost: number | null;
  /** The stored one. */
  basePremium: number | null;
}

/** The expected loss that a base premium already pays for. */
export interface Baseline {
  /** For a vehicle with no base premium. */
  meanLoss: number;
  /** ln(loss) = intercept + slope x ln(base premium), which is not trusted beyond the book's own base premiums. */
  intercept: number;
  slope: number;
  lowestBasePremium: number;
  highestBasePremium: number;
}

/** What a plan solves over the book, once, so that no other vehicle's trips move a premium. */
export interface BookBalance extends Baseline {
  balance: number;
}

export interface Steps {
  probability: number;
  frequency: number;
  claimCost: number | null;
  expectedLoss: number;
  baselineLoss: number;
  relativity: number;
  passThrough: number;
  balance: number;
  uncappedFactor: number;
}

export const CAP_KINDS = ["largest-discount", "largest-surcharge", "unrated", "renewal"] as const;

/** A limit that changed a factor. */
export interface Cap {
  kind: (typeof CAP_KINDS)[number];
  from: string;
  to: string;
}

export interface Facts {
  now: RatedRisk | null;
  beforeSilence: RatedRisk | null;
  /** Of the enrolment's last term, at a renewal. */
  previousFactor: string | null;
}

export interface Price {
  /** To four places. */
  factor: string;
  /** The risk that `steps` start from. Both are null if there is none. */
  basis: "now" | "beforeSilence" | null;
  steps: Steps | null;
  caps: Cap[];
}

/** A year's, in claims where they have no cost. */
export function expectedLossOf({ probability, claimCost }: RatedRisk): number {
  return frequencyOf(probability) * (claimCost ?? 1);
}

/** Relativity is measured against this, so that what a base premium already prices is not charged twice. */
export function baselineLossOf({ basePremium }: RatedRisk, baseline: Baseline): number {
  const { meanLoss, intercept, slope, lowestBasePremium, highestBasePremium } = baseline;
  if (basePremium === null) return meanLoss;
  return Math.exp(intercept + slope * Math.log(clamp(basePremium, lowestBasePremium, highestBasePremium)));
}

function stepsOf(risk: RatedRisk, book: BookBalance, { passThrough }: Bounds): Steps {
  const [expectedLoss, baselineLoss] = [expectedLossOf(risk), baselineLossOf(risk, book)];
  const relativity = expectedLoss / baselineLoss;
  return {
    probability: risk.probability,
    frequency: frequencyOf(risk.probability),
    claimCost: risk.claimCost,
    expectedLoss,
    baselineLoss,
    relativity,
    passThrough,
    balance: book.balance,
    uncappedFactor: book.balance * relativity ** passThrough,
  };
}

export function priceOf(terms: Terms, book: BookBalance | null, facts: Facts): Price {
  const now = facts.now && book && stepsOf(facts.now, book, terms);
  const earlier = facts.beforeSilence && book && stepsOf(facts.beforeSilence, book, terms);
  // Unplugging the device must not pay: a silent vehicle costs no less than it did, nor a stale one than an unrated one.
  const steps = earlier && (!now || earlier.uncappedFactor > now.uncappedFactor) ? earlier : now;

  let factor = (steps?.uncappedFactor ?? terms.unratedFactor).toFixed(4);
  const caps: Cap[] = [];
  const limit = (kind: Cap["kind"], lowest: number, highest: number): void => {
    if (lowest <= Number(factor) && Number(factor) <= highest) return;
    const limited = clamp(Number(factor), lowest, highest).toFixed(4);
    if (limited !== factor) caps.push({ kind, from: factor, to: (factor = limited) });
  };
  limit("largest-discount", 1 - terms.largestDiscount, Infinity);
  limit("largest-surcharge", 0, 1 + terms.largestSurcharge);
  if (!now) limit("unrated", terms.unratedFactor, Infinity);
  if (facts.previousFactor !== null && terms.largestRenewalChange !== null) {
    const previous = Number(facts.previousFactor);
    limit("renewal", previous - terms.largestRenewalChange, previous + terms.largestRenewalChange);
  }
  return { factor, basis: steps && (steps === now ? "now" : "beforeSilence"), steps, caps };
}
