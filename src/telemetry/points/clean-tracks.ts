import { HOUR_MS, MINUTE_MS } from "../../common/calendar.js";
import { FASTEST_KMH } from "../trip.js";
import { FIX_ERROR_KM, kmBetween, type Point } from "./point.js";

/** Lets a device that reports every 15 minutes miss one report. Across a longer silence no distance is assumed. */
export const LONGEST_GAP_MS = 32 * MINUTE_MS;
/** How many stray points in a row may be passed over before they are believed. */
const LONGEST_STRAY_RUN = 30;
/** A shorter track may itself be made of strays, so it passes over only one point at a time. */
const TRUSTED_TRACK_POINTS = 3;
/** A point is on the way between two others if it makes the way at most this many times as long. */
const MOST_DETOUR = 1.5;

/**
 * Parts points, which are in order, into tracks that a vehicle could have driven: no long silence, no jump, and one
 * point for each time. A point that the track could not have reached is dropped, if the track goes on without it.
 */
export function cleanTracks(reported: readonly Point[]): Point[][] {
  const points = reported.filter((point, index) => !isMirrored(reported[index - 1], point, reported[index + 1]));
  const tracks: Point[][] = [];
  for (let index = 0; index < points.length;) {
    const track = [points[index]];
    for (;;) {
      const next = successor(points, index, track.length < TRUSTED_TRACK_POINTS ? 1 : LONGEST_STRAY_RUN);
      if (next < 0) break;
      track.push(points[next]);
      index = next;
    }
    tracks.push(track);
    const last = points[index++];
    while (index < points.length && points[index].at === last.at && isReachable(last, points[index])) index++;
  }
  return tracks;
}

/** Near Greenwich or the equator a flipped sign stays within reach, but the mirror image is what lies on the way. */
function isMirrored(before: Point | undefined, point: Point, after: Point | undefined): boolean {
  if (!before || !after) return false;
  const north = point.latitude * before.latitude < 0 && point.latitude * after.latitude < 0 ? -1 : 1;
  const east = point.longitude * before.longitude < 0 && point.longitude * after.longitude < 0 ? -1 : 1;
  if ((north > 0 && east > 0) || after.at - before.at > 2 * LONGEST_GAP_MS) return false;
  const kmVia = (middle: Point): number => kmBetween(before, middle) + kmBetween(middle, after);
  const mirrored = { ...point, latitude: north * point.latitude, longitude: east * point.longitude };
  return kmVia(mirrored) <= MOST_DETOUR * kmBetween(before, after) + 4 * FIX_ERROR_KM;
}

/** The next point that could follow the one at `index`, the nearest where several share a time; -1 if none could. */
function successor(points: readonly Point[], index: number, mostStrays: number): number {
  const last = points[index];
  let strays = 0;
  for (let next = index + 1; next < points.length && points[next].at - last.at <= LONGEST_GAP_MS; next++) {
    if (points[next].at === last.at) continue;
    if (isReachable(last, points[next])) return nearestOfItsTime(points, next, last);
    if (++strays > mostStrays) break;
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
