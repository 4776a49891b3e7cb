import { UserError } from "../common/errors.js";
import { EVENT_TYPES, type EventType } from "../telemetry/events/event.js";

export type Weights = Record<EventType, number>;

export interface SafetySettings {
  /** Only their proportions matter. */
  weights: Weights;
  /** The days before a date whose driving is scored. */
  window: number;
  /** What a segment needs. */
  minDrivers: number;
  maxDistance: number;
  /** What a driver needs. */
  minKm: number;
  minDays: number;
}

export const DEFAULT_SETTINGS: SafetySettings = {
  weights: { harsh_acceleration: 1, harsh_braking: 1, harsh_cornering: 1, speeding: 1 },
  window: 730,
  minDrivers: 1_000,
  maxDistance: 0.15,
  minKm: 100,
  minDays: 5,
};

/** From items such as "braking=0.2". A behaviour that is not named has no weight. */
export function readWeights(items: readonly string[]): Weights {
  const weights = Object.fromEntries(EVENT_TYPES.map((type) => [type, 0])) as Weights;
  for (const item of items) {
    const [, name, weight] = /^(\w+) *= *(\d{0,6}\.?\d+)$/.exec(item.toLowerCase()) ?? [];
    const type = EVENT_TYPES.find((type) => type === name || type === `harsh_${name}`);
    if (!type || !Number.isFinite(Number(weight))) {
      throw new UserError(
        `"${item}" is no weight; write NAME=NUMBER, where NAME is acceleration, braking, cornering or speeding.`,
      );
    }
    weights[type] = Number(weight);
  }
  if (!Object.values(weights).some(Boolean)) throw new UserError("Every weight is 0; give one that is more.");
  return weights;
}
