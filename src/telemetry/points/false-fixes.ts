// Fixes that a vehicle might have reached, and so would pass for driving. Each function gives the points without them.
import { MINUTE_MS } from "../../common/calendar.js";
import { metresBetween, metresOffCourse } from "../../roads/geometry.js";
import { FIX_ERROR_M } from "../../roads/odometer.js";
import { kmhOver, type Point } from "./point.js";
import { isReachable, LONGEST_CORRECTION_M, LONGEST_GAP_MS } from "./reach.js";

/** Further than this from the equator, Greenwich and the date line, no vehicle changes sides within the longest gap. */
const CLEAR_DEGREES = 2;
/** A point is on the way between two others if it makes the way at most this many times as long. */
const MOST_DETOUR = 1.5;
const MOVING_KMH = 15;
/** Half of what tyres give, in m/s². */
const HALF_GRIP = 5;
/** A dense run has this many hops within a minute. */
const DENSE_HOPS = 12;

export function withoutFlippedSigns(points: readonly Point[]): readonly Point[] {
  const { latitude, longitude } = points[0] ?? {};
  if (points.every((point) => point.latitude * latitude > 0 && point.longitude * longitude > 0)) return points;
  const onOneSide = withoutOutvoted(withoutOutvoted(points, "latitude"), "longitude");
  return onOneSide.filter((point, index) => !isMirrored(onOneSide[index - 1], point, onOneSide[index + 1]));
}

/** Drops each point that has the other sign than most of those around its time. */
function withoutOutvoted(points: readonly Point[], axis: "latitude" | "longitude"): Point[] {
  const votes = points.map(({ [axis]: degrees }) =>
    Math.abs(degrees) > CLEAR_DEGREES && Math.abs(degrees) < 180 - CLEAR_DEGREES ? Math.sign(degrees) : 0,
  );
  let [first, next, sum] = [0, 0, 0];
  return points.filter(({ at }, index) => {
    while (next < points.length && points[next].at <= at + LONGEST_GAP_MS) sum += votes[next++];
    while (points[first].at < at - LONGEST_GAP_MS) sum -= votes[first++];
    return votes[index] * sum >= 0;
  });
}

/** Near Greenwich or the equator a flipped sign stays within reach, but the mirror image is what lies on the way. */
function isMirrored(before: Point | undefined, point: Point, after: Point | undefined): boolean {
  if (!before || !after) return false;
  const north = point.latitude * before.latitude < 0 && point.latitude * after.latitude < 0 ? -1 : 1;
  const east = point.longitude * before.longitude < 0 && point.longitude * after.longitude < 0 ? -1 : 1;
  if ((north > 0 && east > 0) || after.at - before.at > 2 * LONGEST_GAP_MS) return false;
  const mirrored = { ...point, latitude: north * point.latitude, longitude: east * point.longitude };
  return isOnTheWay(before, mirrored, after);
}

function isOnTheWay(before: Point, point: Point, after: Point): boolean {
  const viaM = metresBetween(before, point) + metresBetween(point, after);
  return viaM <= MOST_DETOUR * metresBetween(before, after) + 4 * FIX_ERROR_M;
}

/** In a tunnel some receivers repeat their last fix, and then leap to the exit. */
export function withoutFrozenFixes(points: readonly Point[]): Point[] {
  const kept: Point[] = [];
  for (let index = 0; index < points.length; index++) {
    const point = points[index];
    kept.push(point);
    let next = index + 1;
    while (next < points.length && isSamePlace(point, points[next])) next++;
    if (next === index + 1) continue;
    if (!wentOnUnseen(points, index, next)) while (index < next - 1) kept.push(points[++index]);
    index = next - 1;
  }
  return kept;
}

function wentOnUnseen(points: readonly Point[], entry: number, exit: number): boolean {
  if (entry === 0 || exit + 1 >= points.length || isReachable(points[exit - 1], points[exit])) return false;
  const [from, to] = [points[entry], points[exit]];
  const isPlausible = to.at - from.at <= LONGEST_GAP_MS && isReachable(from, to) && isReachable(to, points[exit + 1]);
  return (
    isPlausible &&
    metresBetween(from, to) > LONGEST_CORRECTION_M &&
    isMoving(points[entry - 1], from) &&
    isMoving(from, to)
  );
}

const isSamePlace = (a: Point, b: Point): boolean => a.latitude === b.latitude && a.longitude === b.longitude;
const isMoving = (from: Point, to: Point): boolean => kmhOver(metresBetween(from, to), from, to) >= MOVING_KMH;

/** Drops from a track each single fix that is further off its course than tyres allow, and the lone ones of dense logs. */
export function withoutSpikes(track: readonly Point[]): Point[] {
  const kept: Point[] = [];
  for (let index = 0; index < track.length; index++) {
    const before = kept.length > 0 ? kept[kept.length - 1] : undefined;
    if (!isSpike(before, track, index) && !isLoneStray(track, index)) kept.push(track[index]);
  }
  return kept;
}

function isSpike(before: Point | undefined, track: readonly Point[], index: number): boolean {
  if (!before || index === track.length - 1) return false;
  const point = track[index];
  const after = track[index + 1];
  const offM = metresOffCourse(before, point, after);
  if (offM <= (HALF_GRIP * (point.at - before.at) * (after.at - point.at)) / 1e6 + 1.5 * FIX_ERROR_M) return false;
  // The point before a spike seems off course too, by half as much.
  return index + 2 === track.length || offM >= metresOffCourse(point, after, track[index + 2]);
}

/** A device that reports every few seconds while it moves does not make a journey of one point: that has a wrong time. */
function isLoneStray(track: readonly Point[], index: number): boolean {
  if (index > 0 && track[index].at - track[index - 1].at <= MINUTE_MS) return false;
  if (index < track.length - 1 && track[index + 1].at - track[index].at <= MINUTE_MS) return false;
  const isDense = (from: number): boolean => track[from + DENSE_HOPS]?.at - track[from]?.at <= MINUTE_MS;
  if (!isDense(index + 1) && !isDense(index - 1 - DENSE_HOPS)) return false;
  return !isOnTheWay(track[index - 1] ?? track[index + 1], track[index], track[index + 1] ?? track[index - 1]);
}
