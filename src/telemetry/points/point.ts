import type { Instant } from "../../common/calendar.js";

export interface Point {
  at: Instant;
  latitude: number;
  longitude: number;
  speedKmh: number | null;
  heading: number | null;
  /** The time came with no offset, so it moves if the vehicle's zone is corrected. */
  isWallClock: boolean;
}

/** How far a good fix may be from the truth. */
export const FIX_ERROR_KM = 0.03;

const EARTH_RADIUS_KM = 6371.0088;
const RADIANS = Math.PI / 180;

/** Along the great circle, by the haversine formula. */
export function kmBetween(a: Point, b: Point): number {
  const north = Math.sin(((b.latitude - a.latitude) * RADIANS) / 2);
  const east = Math.sin(((b.longitude - a.longitude) * RADIANS) / 2);
  const haversine = north * north + Math.cos(a.latitude * RADIANS) * Math.cos(b.latitude * RADIANS) * east * east;
  return 2 * EARTH_RADIUS_KM * Math.asin(Math.min(1, Math.sqrt(haversine)));
}

/** Zero only for two reports of one point. Points with one time and two places are both kept; cleaning picks one. */
export function byTimeAndPlace(a: Pick<Point, "at" | "latitude" | "longitude">, b: typeof a): number {
  return a.at - b.at || a.latitude - b.latitude || a.longitude - b.longitude;
}
