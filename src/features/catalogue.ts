import { STATISTICS, type Statistic } from "../learn/series/statistics.js";
import { SLOTS, type Slot } from "../telemetry/days/cells.js";
import { HARSH_TYPES, type HarshType } from "../telemetry/events/event.js";
import { ROAD_TYPES, type RoadType } from "../telemetry/trip.js";

/** Raised whenever a feature's meaning changes, so that older models and cached scores are not trusted. */
export const FEATURE_VERSION = 1;

export const WINDOW_DAYS = 730;

export type KnownRoad = Exclude<RoadType, "unknown">;

const ACTIVITY = ["first_to_last_days", "active_days", "activity_index"] as const;
const DRIVING = ["mileage", "driving_time", "average_speed", "average_instant_speed"] as const;
const ON_ANY_ROAD = [...DRIVING, "average_trips"] as const;
const ON_ONE_ROAD = [...DRIVING, "speed_excess", "speeding_count"] as const;
export type Measure = (typeof ACTIVITY | typeof ON_ANY_ROAD | typeof ON_ONE_ROAD)[number] | `${HarshType}_rate`;

/** A part of a vehicle's driving: that in one slot, on one kind of road, both, or all of it. */
export interface Scope {
  slot?: Slot;
  road?: KnownRoad;
}

export interface FeatureDefinition extends Scope {
  name: string;
  /** The scope's place in `SCOPES`. */
  scope: number;
  measure: Measure;
  /** Of the measure's daily series. A static feature has none. */
  statistic?: Statistic;
  /** For a rate of events, which comes from them and not from the daily aggregates. */
  event?: HarshType;
}

const ROADS = ROAD_TYPES.filter((road) => road !== "unknown");

export const SCOPES: readonly Scope[] = [
  {},
  ...ROADS.map((road) => ({ road })),
  ...SLOTS.map((slot) => ({ slot })),
  ...SLOTS.flatMap((slot) => ROADS.map((road) => ({ slot, road }))),
];

export const STATIC_FEATURES: readonly FeatureDefinition[] = SCOPES.flatMap(({ slot, road }, scope) => {
  const measures = road ? ON_ONE_ROAD : slot ? ON_ANY_ROAD : [...ACTIVITY, ...ON_ANY_ROAD];
  return measures.map((measure) => ({
    name: [slot, road, measure].filter(Boolean).join("_"),
    scope,
    slot,
    road,
    measure,
  }));
});

export const ALL_FEATURES: readonly FeatureDefinition[] = [
  ...STATIC_FEATURES,
  ...STATIC_FEATURES.flatMap((feature) =>
    STATISTICS.map((statistic) => ({ ...feature, name: `${feature.name}__${statistic}`, statistic })),
  ),
];

/** Beside the paper's, for a fleet that has harsh events. */
export const EVENT_FEATURES: readonly FeatureDefinition[] = HARSH_TYPES.map((event) => {
  const measure = `${event}_rate` as const;
  return { name: measure, scope: 0, measure, event };
});

const BY_NAME = new Map([...ALL_FEATURES, ...EVENT_FEATURES].map((feature) => [feature.name, feature]));

export function featureNamed(name: string): FeatureDefinition {
  const feature = BY_NAME.get(name);
  if (!feature) throw new RangeError(`There is no feature ${name}.`);
  return feature;
}

export function isFeatureName(name: string): boolean {
  return BY_NAME.has(name);
}
