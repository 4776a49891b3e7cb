import type { Instant } from "../../common/calendar.js";

export const HARSH_TYPES = ["harsh_acceleration", "harsh_braking", "harsh_cornering"] as const;
export const EVENT_TYPES = [...HARSH_TYPES, "speeding"] as const;
export type HarshType = (typeof HARSH_TYPES)[number];
export type EventType = (typeof EVENT_TYPES)[number];

export interface DrivingEvent {
  at: Instant;
  type: EventType;
  latitude: number | null;
  longitude: number | null;
  speedKmh: number | null;
  /** The strongest acceleration, of a harsh event that was detected. */
  peakG?: number | null;
}

export interface StoredEvent extends DrivingEvent {
  /** Found in the points. Otherwise the device reported it. */
  detected: boolean;
  /** The time came with no offset, so it moves if the vehicle's zone is corrected. */
  isWallClock: boolean;
}

/** What tells apart a vehicle's events from one source. */
export function identityOf({ at, type }: Pick<DrivingEvent, "at" | "type">): number {
  return at * EVENT_TYPES.length + EVENT_TYPES.indexOf(type);
}
