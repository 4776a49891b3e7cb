import {
  EVENT_FEATURES,
  featureNamed,
  STATIC_FEATURES,
  type FeatureDefinition,
  type Measure,
} from "../../features/catalogue.js";
import type { Feature } from "../../learn/dataset.js";
import { STATISTICS, type Statistic } from "../../learn/series/statistics.js";
import type { Recipe } from "../card.js";

/** More of these never lowers a price. */
const NEVER_SAFER: Measure[] = ["mileage", "driving_time", "speed_excess", "speeding_count"];
/** Statistics that grow with the series itself, and so inherit that rule. The others describe only its shape. */
const SIZES: Statistic[] = ["std", "max", "complexity", "mean_abs_change", "c3"];
/** For pricing, the first is only the length of the history, and the second repeats the activity index. */
const NOT_RATES: Measure[] = ["first_to_last_days", "active_days"];

function candidate(name: string, recipe: Recipe): Feature {
  const { measure, statistic, event } = featureNamed(name);
  const isNeverSafer = event !== undefined || NEVER_SAFER.includes(measure);
  const isMonotone = recipe === "pricing" && isNeverSafer && (!statistic || SIZES.includes(statistic));
  return isMonotone ? { name, monotone: 1 } : { name };
}

/**
 * The paper starts from all the static features. For pricing, those of one slot on one kind of road must earn their
 * place as a family: a model built on a few such corners would miss a driver who speeds only in another.
 * The rates of harsh events join them where the fleet has any.
 */
export function baseCandidates(recipe: Recipe, hasEvents = false): Feature[] {
  const isBroadRate = ({ measure, slot, road }: FeatureDefinition): boolean =>
    !NOT_RATES.includes(measure) && !(slot && road);
  const features =
    recipe === "paper"
      ? STATIC_FEATURES
      : [...STATIC_FEATURES.filter(isBroadRate), ...(hasEvents ? EVENT_FEATURES : [])];
  return features.map(({ name }) => candidate(name, recipe));
}

/** Each statistic of the daily series of the base features that were kept is a family. */
export function familyCandidates(kept: readonly Feature[], recipe: Recipe): { name: string; features: Feature[] }[] {
  // The rhythm of all driving can matter even where its amount does not.
  const parents = new Set([
    ...kept.map(({ name }) => name).filter((name) => !featureNamed(name).event),
    ...(recipe === "pricing" ? ["mileage", "activity_index"] : []),
  ]);
  const dynamic = STATISTICS.map((name) => ({
    name,
    features: [...parents].map((parent) => candidate(`${parent}__${name}`, recipe)),
  }));
  const narrow = STATIC_FEATURES.filter(({ slot, road }) => slot && road).map(({ name }) => candidate(name, recipe));
  return recipe === "paper" ? dynamic : [...dynamic, { name: "slot_and_road", features: narrow }];
}
