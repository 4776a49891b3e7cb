import { featureNamed, STATIC_FEATURES, type Measure } from "../../features/catalogue.js";
import type { Feature } from "../../learn/dataset.js";
import type { Statistic } from "../../learn/series/statistics.js";
import type { Recipe } from "../card.js";

/** More of these never lowers a price. */
const NEVER_SAFER: Measure[] = ["mileage", "driving_time", "speed_excess", "speeding_count"];
/** Statistics that grow with the series itself, and so inherit that rule. The others describe only its shape. */
const SIZES: Statistic[] = ["std", "max", "complexity", "mean_abs_change", "c3"];
/** For pricing, the first is only the length of the history, and the second repeats the activity index. */
const NOT_RATES: Measure[] = ["first_to_last_days", "active_days"];

export function candidate(name: string, recipe: Recipe): Feature {
  const { measure, statistic } = featureNamed(name);
  const isMonotone = recipe === "pricing" && NEVER_SAFER.includes(measure) && (!statistic || SIZES.includes(statistic));
  return isMonotone ? { name, monotone: 1 } : { name };
}

export function staticCandidates(recipe: Recipe): Feature[] {
  return STATIC_FEATURES.filter(({ measure }) => recipe === "paper" || !NOT_RATES.includes(measure)).map(({ name }) =>
    candidate(name, recipe),
  );
}
