import type { Instant } from "../common/calendar.js";

export interface Place {
  latitude: number;
  longitude: number;
}

/** Where a vehicle was at one time. A track is a list of these, in order, with no time twice. */
export interface Fix extends Place {
  at: Instant;
  speedKmh?: number | null;
}

export const RADIANS = Math.PI / 180;
const EARTH_RADIUS_M = 6_371_008.8;
export const METRES_A_DEGREE = EARTH_RADIUS_M * RADIANS;
/** Within this many degrees the earth is flat to one part in a million. */
const FLAT_DEGREES = 0.05;

/** The short way round, which may cross the date line. */
export function degreesEast(from: Place, to: Place): number {
  const east = to.longitude - from.longitude;
  return east > 180 ? east - 360 : east < -180 ? east + 360 : east;
}

/** The cosine of each hundredth of a degree. Nearly every distance is a few metres, and this is most of its cost. */
const COSINES = Float64Array.from({ length: 9002 }, (_, step) => Math.cos((step / 100) * RADIANS));

/** How much shorter a degree of longitude is than one of latitude. */
export function narrowingAt(latitude: number): number {
  const steps = Math.abs(latitude) * 100;
  const step = steps | 0;
  return COSINES[step] + (steps - step) * (COSINES[step + 1] - COSINES[step]);
}

/** Along the great circle. */
export function metresBetween(a: Place, b: Place): number {
  const north = b.latitude - a.latitude;
  const east = degreesEast(a, b);
  if (Math.abs(north) + Math.abs(east) > FLAT_DEGREES) return haversine(a, b);
  return lengthOf(east * narrowingAt(a.latitude + north / 2), north) * METRES_A_DEGREE;
}

function haversine(a: Place, b: Place): number {
  const north = Math.sin(((b.latitude - a.latitude) * RADIANS) / 2);
  const east = Math.sin(((b.longitude - a.longitude) * RADIANS) / 2);
  const square = north * north + Math.cos(a.latitude * RADIANS) * Math.cos(b.latitude * RADIANS) * east * east;
  return 2 * EARTH_RADIUS_M * Math.asin(Math.min(1, Math.sqrt(square)));
}

/** Several times faster than Math.hypot. */
export function lengthOf(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

/** How far a fix is from where steady motion between its neighbours would have put it. */
export function metresOffCourse(before: Fix, fix: Fix, after: Fix): number {
  const share = (fix.at - before.at) / (after.at - before.at);
  const east = degreesEast(before, fix) - share * degreesEast(before, after);
  const north = fix.latitude - before.latitude - share * (after.latitude - before.latitude);
  return lengthOf(east * narrowingAt(fix.latitude), north) * METRES_A_DEGREE;
}

/** How far along the vector (x, y), from 0 to 1, it comes nearest to the point (pointX, pointY). */
export function nearestShare(x: number, y: number, pointX: number, pointY: number): number {
  const share = (pointX * x + pointY * y) / (x * x + y * y);
  return share > 0 ? (share < 1 ? share : 1) : 0;
}
