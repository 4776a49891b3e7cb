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

/** Zero only for two reports of one point. Points with one time and two places are both kept; cleaning picks one. */
export function byTimeAndPlace(a: Pick<Point, "at" | "latitude" | "longitude">, b: typeof a): number {
  return a.at - b.at || a.latitude - b.latitude || a.longitude - b.longitude;
}

/** How many of the points, which are in order, come before an instant. */
export function countBefore(points: readonly Point[], instant: Instant): number {
  let low = 0;
  for (let high = points.length; low < high;) {
    const middle = (low + high) >> 1;
    if (points[middle].at < instant) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Between two points of different times. */
export function kmhOver(metres: number, from: Point, to: Point): number {
  return (metres * 3600) / (to.at - from.at);
}
