import { isDeepStrictEqual } from "node:util";
import { HOUR_MS, type Instant } from "../common/calendar.js";
import type { RoadType } from "../roads/road.js";
import type { TripQuality } from "./points/quality.js";

export { ROAD_TYPES, type RoadType } from "../roads/road.js";

/** Only a counted trip adds driving. Overlapped and excluded ones still show that the device was working. */
export type TripStatus = "counted" | "overlapped" | "excluded" | "withdrawn";

/** Bounds how far from a change its effects can reach. */
export const LONGEST_TRIP_MS = 48 * HOUR_MS;
export const FASTEST_KMH = 300;
/** Nothing older is stored: a GPS clock that has lost its place says 1970, 1980 or 1999. */
export const EARLIEST_RECORD: Instant = Date.UTC(2000, 0, 1);

/** A part of a trip on one kind of road. */
export interface Leg {
  startedAt: Instant;
  endedAt: Instant;
  distanceKm: number;
  avgInstantSpeedKmh: number | null;
  speedLimitKmh: number | null;
  speedingCount: number | null;
  roadType: RoadType;
}

/** What only a trip from points has. */
export interface TripDetails {
  /** In order. A crossing by ferry leaves a gap between two. */
  legs: Leg[];
  quality: TripQuality;
  /** The edition of the map that it was matched to. */
  map: string | null;
}

/** Its road is the one that it mostly took. */
export interface Trip extends Leg {
  startLatitude: number | null;
  startLongitude: number | null;
  endLatitude: number | null;
  endLongitude: number | null;
  /** The km sampled densely enough to detect harsh events. Null for a summary. */
  denseKm: number | null;
  details: TripDetails | null;
  status: TripStatus;
  fromPoints: boolean;
  /** The times came with no offset, so they move if the vehicle's zone is corrected. */
  isWallClock: boolean;
  /** Empty for a trip that is known by its start. */
  tripId: string;
}

/** A summary is its own single leg. */
export function legsOf(trip: Trip): readonly Leg[] {
  return trip.details?.legs ?? [trip];
}

/** From one instant to another, both included. */
export interface Span {
  from: Instant;
  to: Instant;
}

export function widened<Within extends Span>(span: Within, ms: number): Within {
  return { ...span, from: span.from - ms, to: span.to + ms };
}

/** Holds every record that can be stored. */
export function allTime(): Span {
  return widened({ from: EARLIEST_RECORD, to: Date.now() }, LONGEST_TRIP_MS);
}

export function spanOf(trips: Iterable<Pick<Trip, "startedAt" | "endedAt">>): Span {
  const span = { from: Infinity, to: -Infinity };
  for (const { startedAt, endedAt } of trips) {
    span.from = Math.min(span.from, startedAt);
    span.to = Math.max(span.to, endedAt);
  }
  return span;
}

/** The parts of a span that lie outside some trips, which are in order. */
export function between(span: Span, trips: readonly Trip[]): Span[] {
  const starts = [span.from, ...trips.map(({ endedAt }) => endedAt + 1)];
  return starts.map((from, index) => ({ from, to: index < trips.length ? trips[index].startedAt - 1 : span.to }));
}

/** What tells a vehicle's summary trips apart. */
export function identityOf({ tripId, startedAt }: Pick<Trip, "tripId" | "startedAt">): string | number {
  // In seconds, which V8 keeps as a small integer and so hashes several times faster.
  return tripId || startedAt / 1000;
}

/** The order of the table's key. */
export function byStart(a: Trip, b: Trip): number {
  return a.startedAt - b.startedAt || +a.fromPoints - +b.fromPoints || +(a.tripId > b.tripId) - +(a.tripId < b.tripId);
}

export function isSameTrip(a: Trip, b: Trip): boolean {
  return (Object.keys(a) as (keyof Trip)[]).every(
    (field) => a[field] === b[field] || (field === "details" && isDeepStrictEqual(a.details, b.details)),
  );
}
