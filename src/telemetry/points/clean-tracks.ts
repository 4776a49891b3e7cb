import { metresBetween } from "../../roads/geometry.js";
import { withoutFlippedSigns, withoutFrozenFixes, withoutSpikes } from "./false-fixes.js";
import type { Point } from "./point.js";
import { isReachable, LONGEST_CORRECTION_M, LONGEST_GAP_MS } from "./reach.js";

/** How many stray points in a row may be passed over before they are believed. */
const LONGEST_STRAY_RUN = 120;
/** A shorter track may itself be made of strays, so it passes over only one point at a time. */
const TRUSTED_TRACK_POINTS = 3;

/**
 * Parts points, which are in order, into tracks that a vehicle could have driven: no long silence, no jump, and one
 * point for each time. A point that the track could not have reached is dropped, if the track goes on without it.
 */
export function cleanTracks(reported: readonly Point[]): Point[][] {
  const points = withoutFrozenFixes(withoutFlippedSigns(reported));
  const tracks: Point[][] = [];
  for (let index = 0; index < points.length;) {
    const track = [points[index]];
    for (;;) {
      const next = successor(points, index, track.length < TRUSTED_TRACK_POINTS ? 1 : LONGEST_STRAY_RUN);
      if (next < 0) break;
      track.push(points[next]);
      index = next;
    }
    tracks.push(withoutSpikes(track));
    const last = points[index++];
    while (index < points.length && points[index].at === last.at && isReachable(last, points[index])) index++;
  }
  return tracks;
}

/** The next point that could follow the one at `index`, the nearest where several share a time; -1 if none could. */
function successor(points: readonly Point[], index: number, mostStrays: number): number {
  const last = points[index];
  let first = index + 1;
  while (first < points.length && points[first].at === last.at) first++;
  let bridged = -1;
  for (let next = first; next < points.length && next - first <= mostStrays; next++) {
    const point = points[next];
    if (point.at - last.at > LONGEST_GAP_MS) break;
    if (!isReachable(last, point)) continue;
    if (point.at === points[first].at) return nearestOfItsTime(points, next, last);
    // Given time, anywhere comes within reach. The strays were false only if the track leaps back from them.
    const leapsBack = next === first + 1 || !isReachable(points[next - 1], point);
    if (leapsBack && metresBetween(last, point) < metresBetween(points[first], point))
      return nearestOfItsTime(points, next, last);
    if (bridged < 0 && metresBetween(last, points[first]) <= LONGEST_CORRECTION_M) bridged = next;
  }
  return bridged < 0 ? -1 : nearestOfItsTime(points, bridged, last);
}

function nearestOfItsTime(points: readonly Point[], first: number, to: Point): number {
  let nearest = first;
  for (let other = first + 1; other < points.length && points[other].at === points[first].at; other++) {
    if (metresBetween(to, points[other]) < metresBetween(to, points[nearest])) nearest = other;
  }
  return nearest;
}
