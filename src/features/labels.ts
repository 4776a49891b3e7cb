import type { Statistic } from "../learn/series/statistics.js";
import type { Slot } from "../telemetry/days/cells.js";
import { featureNamed, type KnownRoad, type Measure } from "./catalogue.js";
import type { Basis } from "./extractor.js";

const WHEN: Record<Slot, string> = {
  early_morning: "between midnight and 6 am",
  morning_peak: "in the morning rush (6 to 9 am)",
  morning: "between 9 am and noon",
  afternoon: "between noon and 5 pm",
  evening_peak: "in the evening rush (5 to 8 pm)",
  night: "at night (8 pm to midnight)",
};

const WHERE: Record<KnownRoad, string> = { urban: "in town", extraurban: "on country roads", highway: "on highways" };

/** Each measure in words, its unit as a rate, and as a total where that differs. */
const WHAT: Record<Measure, [words: string, rateUnit: string, totalUnit?: string]> = {
  first_to_last_days: ["the time that you have been driving with us", "days"],
  active_days: ["how often you drive", "share of days", "days"],
  activity_index: ["the share of days on which you drive", "share of days"],
  mileage: ["the distance that you drive", "km a day", "km"],
  driving_time: ["the time that you spend driving", "minutes a day", "minutes"],
  average_speed: ["your average speed", "km/h"],
  average_instant_speed: ["your typical speed", "km/h"],
  average_trips: ["the number of trips that you make", "trips a day"],
  speed_excess: ["how far you go over the speed limit", "km/h a day", "km/h"],
  speeding_count: ["how often you break the speed limit", "times a day", "times"],
  harsh_acceleration_rate: ["how often you accelerate hard", "times in 100 km"],
  harsh_braking_rate: ["how often you brake hard", "times in 100 km"],
  harsh_cornering_rate: ["how often you corner hard", "times in 100 km"],
};

const HOW: Record<Statistic, string> = {
  std: "the spread from day to day in",
  max: "the highest day for",
  above_mean: "the number of days above your usual for",
  below_mean: "the number of days below your usual for",
  complexity: "sudden swings between days in",
  spectral_centroid: "how quickly the pattern changes in",
  autocorrelation: "how much each day follows the last in",
  mean_abs_change: "the usual change from one day to the next in",
  c3: "runs of three heavy days in",
};

/** A feature in a policyholder's words. */
export function labelOf(name: string): string {
  const { slot, road, measure, statistic } = featureNamed(name);
  const words = [statistic && HOW[statistic], WHAT[measure][0], road && WHERE[road], slot && WHEN[slot]]
    .filter(Boolean)
    .join(" ");
  return words[0].toUpperCase() + words.slice(1);
}

/** Null for a statistic that has no unit that a policyholder would know. */
export function unitOf(name: string, basis: Basis): string | null {
  const { measure, statistic } = featureNamed(name);
  if (statistic === "above_mean" || statistic === "below_mean") return basis === "rates" ? "share of days" : "days";
  if (statistic === "spectral_centroid" || statistic === "autocorrelation" || statistic === "c3") return null;
  const [, rateUnit, totalUnit = rateUnit] = WHAT[measure];
  return basis === "totals" && !statistic ? totalUnit : rateUnit;
}
