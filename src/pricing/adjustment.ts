import { premiumOf } from "../common/money.js";
import { Problem } from "../common/problem.js";
import { enrolmentOn, nearestEnrolment } from "../fleet/vehicle.js";
import type { Risk, RiskQuestion } from "../risk/assess.js";
import { StaleData } from "../risk/sufficiency.js";
import { DEFAULT_PLAN, factorOf, relativityOf, type RatedRisk } from "./plan.js";
import type { Tariff } from "./tariff.js";

export interface Adjustment {
  /** To four places. */
  factor: string;
  basePremium: string | null;
  premium: string | null;
  notRated: Problem | null;
}

/** A vehicle's risk and, if its data is stale, its risk on the day after its last signal. */
export interface Rating extends RiskQuestion {
  risk: Risk;
  beforeSilence?: Risk;
}

/** The question that prices a silent vehicle, if this one is. */
export function beforeSilence({ vehicle }: RiskQuestion, risk: Risk): RiskQuestion | undefined {
  return risk instanceof StaleData ? { vehicle, asOf: risk.lastSignal + 1 } : undefined;
}

export function ratedRiskOf({ vehicle, asOf }: RiskQuestion, risk: Risk | undefined): RatedRisk | undefined {
  if (!risk || risk instanceof Problem) return undefined;
  const { basePremium } = enrolmentOn(vehicle, asOf)!;
  return { probability: risk.probability, basePremium: basePremium === null ? null : Number(basePremium) };
}

/** `givenBasePremium` only scales the premium: the factor rests on the stored one. */
export function adjust(tariff: Tariff | null, rating: Rating, givenBasePremium?: string | null): Adjustment {
  const { unratedFactor } = tariff?.plan ?? DEFAULT_PLAN;
  const factorFor = (risk: Risk | undefined): number | undefined => {
    const rated = ratedRiskOf(rating, risk);
    return rated && tariff ? factorOf(relativityOf(rated, tariff.book), tariff.book.balance, tariff.plan) : undefined;
  };
  // Unplugging the device must not pay.
  const factor = (factorFor(rating.risk) ?? Math.max(unratedFactor, factorFor(rating.beforeSilence) ?? 0)).toFixed(4);
  const basePremium = givenBasePremium ?? nearestEnrolment(rating.vehicle, rating.asOf).basePremium;
  return {
    factor,
    basePremium,
    premium: basePremium === null ? null : premiumOf(basePremium, factor),
    notRated: rating.risk instanceof Problem ? rating.risk : null,
  };
}
