import { sum } from "../../learn/arithmetic.js";
import { quantileBands } from "../../learn/validation/actual-expected.js";

/** Past periods of cover, a row each, with the factor that the plan would have given at their start. */
export interface Experience {
  factor: Float64Array;
  basePremium: Float64Array;
  years: Float64Array;
  claims: Float64Array;
  losses: Float64Array;
}

export interface LossRatioBand {
  /** The lowest and the highest value in it. */
  from: number;
  to: number;
  years: number;
  claims: number;
  /** Losses over earned base premium, and over earned premium under the plan. */
  withoutPlan: number;
  withPlan: number;
}

export interface LossRatios {
  overall: LossRatioBand;
  byFactor: LossRatioBand[];
  byBasePremium: LossRatioBand[];
}

const BANDS = 5;

/** In fifths of the rows. Equal values stay together, so there may be fewer bands. */
export function lossRatiosOf(experience: Experience): LossRatios {
  const fifthsOf = (values: Float64Array): LossRatioBand[] => {
    const bands = quantileBands(values, BANDS);
    return [...new Set(bands)].sort().map((band) => bandOf(experience, values, (row) => bands[row] === band));
  };
  return {
    overall: bandOf(experience, experience.factor, () => true),
    byFactor: fifthsOf(experience.factor),
    byBasePremium: fifthsOf(experience.basePremium),
  };
}

function bandOf(experience: Experience, values: Float64Array, holds: (row: number) => boolean): LossRatioBand {
  const { factor, basePremium, years, claims, losses } = experience;
  const inBand = (column: Float64Array): Float64Array => column.filter((_, row) => holds(row));
  const earned = basePremium.map((premium, row) => premium * years[row]);
  return {
    from: inBand(values).reduce((a, b) => Math.min(a, b)),
    to: inBand(values).reduce((a, b) => Math.max(a, b)),
    years: sum(inBand(years)),
    claims: sum(inBand(claims)),
    withoutPlan: sum(inBand(losses)) / sum(inBand(earned)),
    withPlan: sum(inBand(losses)) / sum(inBand(earned.map((premium, row) => premium * factor[row]))),
  };
}
