// What the page and the terminal both say of a trial.
import { counted } from "../../common/text.js";
import { fixed, percent, withInterval } from "../format.js";
import type { LossRatioBand } from "./loss-ratios.js";
import type { Trial } from "./try-plan.js";

export function whoPays({ payMore, payLess, paySame, atLargestDiscount, atLargestSurcharge }: Trial): string {
  return (
    `${fixed(payMore)} would pay more, ${fixed(payLess)} less and ${fixed(paySame)} the same, before any cap at renewal. ` +
    `${fixed(atLargestDiscount)} reach the largest discount, and ${fixed(atLargestSurcharge)} the largest surcharge.`
  );
}

export function premiumRows({ rated, all }: Trial): string[][] {
  return [
    ["Total premium", "vehicles", "base", "before", "after"],
    ...Object.entries({ rated, all }).map(([name, { vehicles, basePremium, before, after }]) => [
      name,
      fixed(vehicles),
      ...[basePremium, before, after].map((amount) => fixed(Number(amount), 2)),
    ]),
  ];
}

export function lossRatioRows(by: "factor" | "base premium", bands: readonly LossRatioBand[]): string[][] {
  const places = by === "factor" ? 2 : 0;
  return [
    [`By ${by}`, "years", "claims", "without", "with plan"],
    ...bands.map(({ from, to, years, claims, withoutPlan, withPlan }) => [
      `${fixed(from, places)} to ${fixed(to, places)}`,
      ...[fixed(years), fixed(claims), percent(withoutPlan), percent(withPlan)],
    ]),
  ];
}

export function aboutClaims({ pastClaims }: Trial): string {
  if (!pastClaims) return "Too few claims are known, on rated vehicles with a base premium, to give loss ratios.";
  const { overall, claimsFrom, claimsTo, trainedOnTheseClaims, claimsWithoutAmount } = pastClaims;
  const standIn = claimsWithoutAmount === overall.claims ? "1" : "the mean of the others";
  return [
    `Loss ratios on ${counted(overall.claims, "claim")} of ${claimsFrom} to ${claimsTo}: ${percent(overall.withPlan)} in all.`,
    trainedOnTheseClaims && "The model learnt from some of them, which flatters the plan.",
    claimsWithoutAmount > 0 && `${fixed(claimsWithoutAmount)} had no amount, and count as ${standIn}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function aboutPassThrough({ supportedPassThrough: supported, plan }: Trial): string {
  if (!supported) return "No held-out claims say what pass-through the model supports.";
  const source =
    supported.source === "later-claims" ? "Claims from after its training" : "Vehicles held out of its training";
  return `${source} support a pass-through of ${withInterval(supported, 2)} for the model; the plan has ${plan.passThrough}.`;
}
