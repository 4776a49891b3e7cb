import type { Day } from "../common/calendar.js";
import { premiumOf } from "../common/money.js";
import { Problem } from "../common/problem.js";
import { nearestEnrolment } from "../fleet/vehicle.js";
import type { MixEvidence } from "./cost/cost-model.js";
import { priceOf, type Cap, type Steps } from "./factor.js";
import type { Outlook } from "./outlook.js";
import { ratedRiskOf, type Rating } from "./rating.js";
import type { Tariff, TariffRecord } from "./tariff.js";

/** The steps, with the day and the mix of driving that they start from. */
export interface DatedSteps extends Steps {
  asOf: Day;
  severityEvidence: MixEvidence[];
}

export interface Adjustment {
  /** To four places. */
  factor: string;
  basePremium: string | null;
  premium: string | null;
  notRated: Problem | null;
  steps: DatedSteps | null;
  caps: Cap[];
  tariff: TariffRecord;
}

export interface Request {
  /** It only scales the premium: the factor rests on the stored one. */
  basePremium?: string | null;
  previousFactor?: string | null;
}

export function adjust(tariff: Tariff, rating: Rating, request: Request = {}): Adjustment {
  const { risk, beforeSilence } = rating;
  const { factor, basis, steps, caps } = priceOf(tariff.plan, tariff.book, {
    now: ratedRiskOf(rating, risk),
    beforeSilence: ratedRiskOf(rating, beforeSilence),
    previousFactor: request.previousFactor ?? null,
  });
  const { asOf, mix } = (basis === "beforeSilence" ? beforeSilence : risk) as Outlook;
  const basePremium = request.basePremium ?? nearestEnrolment(rating.vehicle, rating.asOf).basePremium;
  return {
    factor,
    basePremium,
    premium: basePremium === null ? null : premiumOf(basePremium, factor),
    notRated: risk instanceof Problem ? risk : null,
    steps: steps && Object.assign(steps, { asOf, severityEvidence: mix ? tariff.models!.cost!.evidenceOf(mix) : [] }),
    caps,
    tariff,
  };
}
