import { HOUR_MS, MINUTE_MS } from "../../common/calendar.js";
import { FASTEST_KMH } from "../trip.js";
import { kmBetween, type Point } from "./point.js";

/** Lets a device that reports every 15 minutes miss one report. Across a longer silence no distance is assumed. */
export const LONGEST_GAP_MS = 32 * MINUTE_MS;
/** How many stray points in a row may be passed over before they are believed. */
const LONGEST_STRAY_RUN = 30;
const FIX_ERROR_KM = 0.03;

/**
 * Parts points, which are in order, into tracks that a vehicle could have driven: no long silence, no jump, and one
 * point for each time. A point that the track could not have reached is dropped, if the track goes on without it.
 */
export function cleanTracks(points: readonly Point[]): Point[][] {
  const tracks: Point[][] = [];
  for (let index = 0; index < points.length;) {
    const track = [points[index]];
    for (let next = successor(points, index); next >= 0; next = successor(points, index)) {
      track.push(points[next]);
      index = next;
    }
    tracks.push(track);
    const last = points[index++];
    while (index < points.length && points[index].at === last.at && isReachable(last, points[index])) index++;
  }
  return tracks;
}

/** The next point that could follow the one at `index`, the nearest where several share a time; -1 if none could. */
function successor(points: readonly Point[], index: number): number {
  const last = points[index];
  let strays = 0;
  for (let next = index + 1; next < points.length && points[next].at - last.at <= LONGEST_GAP_MS; next++) {
    if (points[next].at === last.at) continue;
    if (isReachable(last, points[next])) return nearestOfItsTime(points, next, last);
    if (++strays > LONGEST_STRAY_RUN) break;
  }
  return -1;
}

function nearestOfItsTime(points: readonly Point[], first: number, to: Point): number {
  let nearest = first;
  for (let other = first + 1; other < points.length && points[other].at === points[first].at; other++) {
    if (kmBetween(to, points[other]) < kmBetween(to, points[nearest])) nearest = other;
  }
  return nearest;
}

function isReachable(from: Point, to: Point): boolean {
  return kmBetween(from, to) <= (FASTEST_KMH * (to.at - from.at)) / HOUR_MS + FIX_ERROR_KM;
}
