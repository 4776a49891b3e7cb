import type { Attribution } from "../../risk/attributions.js";
import type { Adjustment } from "../adjustment.js";
import type { Explained } from "../scorer.js";

export interface Reason {
  /** Null for a reason that is none of the model's features. */
  feature: string | null;
  text: string;
}

type Weighed = Reason & { weight: number };

const MOST_REASONS = 4;
/** In log-odds. Less than this moves no price by a visible amount. */
const NEGLIGIBLE = 1e-3;

/** Why a price is not the plan's best, weightiest first. `outlook` is the one that its steps start from. */
export function reasonsFor(adjustment: Adjustment, outlook: Explained | undefined): Reason[] {
  const { factor, notRated, caps, tariff } = adjustment;
  if (Number(factor) <= 1 - tariff.plan.largestDiscount + 1e-9) return [];

  const rules: string[] = [];
  if (notRated) rules.push(`Your recent driving could not be rated. ${notRated.message}`);
  const renewal = caps.find(({ kind }) => kind === "renewal");
  if (renewal && Number(renewal.to) > Number(renewal.from))
    rules.push("Your price can fall only so far at one renewal, and your last term's was higher.");

  const isFromDriving =
    outlook &&
    tariff.plan.passThrough > 0 &&
    !caps.some(({ kind }) => kind === "unrated" || kind === "largest-discount");
  const reasons = [
    ...rules.map((text) => ({ feature: null, text })),
    ...(isFromDriving ? fromDriving(adjustment, outlook) : []),
  ];
  if (reasons.length > 0) return reasons.slice(0, MOST_REASONS).map(({ feature, text }) => ({ feature, text }));
  const text = isFromDriving
    ? "Your base premium already allows for most of your low risk."
    : "This plan gives no discount for driving.";
  return [{ feature: null, text }];
}

/** What makes the risk higher than the usual or, for a driver with nothing of the kind, higher than the safest. */
function fromDriving({ steps, tariff }: Adjustment, { attributions, model }: Explained): Reason[] {
  const raising = attributions.map((attribution) => about(attribution, "raises your price", attribution.logOdds));
  if (steps!.claimCost !== null) {
    raising.push({
      feature: null,
      text: "A crash at the times, places and speeds at which you drive tends to be more serious.",
      weight: Math.log(steps!.claimCost / tariff.book!.meanClaimCost!),
    });
  }
  const weightiest = (reasons: Weighed[]): Weighed[] =>
    reasons.filter(({ weight }) => weight > NEGLIGIBLE).sort((a, b) => b.weight - a.weight);
  if (weightiest(raising).length > 0) return weightiest(raising);

  const effects = new Map(model.card.report.mainEffects.map(({ feature, points }) => [feature, points]));
  return weightiest(
    attributions.map((attribution) => {
      const safest = Math.min(...effects.get(attribution.feature)!.map(({ logOdds }) => logOdds));
      return about(attribution, "keeps you from a larger discount", attribution.logOdds - safest);
    }),
  );
}

function about({ feature, label, value, unit }: Attribution, effect: string, weight: number): Weighed {
  const amount = value === null ? "which could not be measured" : amountOf(value, unit);
  return { feature, text: `${label}${amount && ` (${amount})`} ${effect}.`, weight };
}

function amountOf(value: number, unit: string | null): string {
  if (unit === "share of days") return `${Math.round(100 * value)}% of days`;
  return unit ? `${Number(value.toPrecision(3))} ${unit}` : "";
}
