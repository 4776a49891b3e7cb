import { nameOfBand } from "../report/compare/movement.js";
import { fixed } from "../report/format.js";
import type { Trial } from "../report/trial/try-plan.js";
import { aboutClaims, aboutPassThrough, lossRatioRows, premiumRows, whoPays } from "../report/trial/wording.js";
import { aligned, describeMovers } from "./describe-comparison.js";

export function describeTrial(trial: Trial): string {
  const { plan, replaces, asOf, simulated, movement, pastClaims } = trial;
  return [
    `Plan ${plan.id} (${plan.name}) against plan ${replaces.id} (${replaces.name}), as of ${asOf}`,
    ...(simulated ? ["Its models were trained on simulated data, and say nothing of real drivers."] : []),
    whoPays(trial),
    "",
    ...aligned([["Change", "vehicles"], ...movement.bands.map((band) => [nameOfBand(band), fixed(band.vehicles)])]),
    "",
    ...aligned(premiumRows(trial)),
    ...describeMovers("factor", movement),
    "",
    aboutClaims(trial),
    ...(pastClaims ? aligned(lossRatioRows("factor", pastClaims.byFactor)) : []),
    ...(pastClaims ? aligned(lossRatioRows("base premium", pastClaims.byBasePremium)) : []),
    aboutPassThrough(trial),
  ].join("\n");
}
