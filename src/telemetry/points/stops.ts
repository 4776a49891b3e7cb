import { MINUTE_MS } from "../../common/calendar.js";
import { metresBetween } from "../../roads/geometry.js";
import { FIX_ERROR_M } from "../../roads/odometer.js";
import type { Point } from "./point.js";

/** A vehicle is parked while it makes less headway than this over at least this long. A red light is shorter. */
const PARKED_KMH = 2;
const SHORTEST_STOP_MS = 5 * MINUTE_MS;

/** 1 for each hop of a track that is part of a stop. Hop n leads from point n to point n + 1. */
export function parkedHops(track: Point[]): Uint8Array {
  const parked = new Uint8Array(track.length - 1);
  for (const [from, to] of stretchesWithoutHeadway(track)) {
    // Creeping up to a place and away from it makes little headway too, and would turn a long wait into a stop.
    const [first, last] = [standstill(track, from, 1), standstill(track, to, -1)];
    if (track[last].at - track[first].at >= SHORTEST_STOP_MS) parked.fill(1, first, last);
  }
  return parked;
}

/** The first and last point of each. */
function stretchesWithoutHeadway(track: Point[]): [number, number][] {
  const stretches: [number, number][] = [];
  for (let from = 0, to = 0; from < track.length; from++) {
    while (to < track.length && track[to].at - track[from].at < SHORTEST_STOP_MS) to++;
    if (to === track.length) break;
    const reachM = (PARKED_KMH * (track[to].at - track[from].at)) / 3600;
    // The middle too, or a drive round the block would look like a stop.
    if (
      metresBetween(track[from], track[to]) >= reachM ||
      metresBetween(track[from], track[(from + to) >> 1]) >= reachM
    )
      continue;
    const latest = stretches.at(-1);
    if (latest && from <= latest[1]) latest[1] = to;
    else stretches.push([from, to]);
  }
  return stretches;
}

/** Going inward from a stretch's edge, the first point at the place where the vehicle is half a short stop later. */
function standstill(track: Point[], edge: number, inward: 1 | -1): number {
  let place = edge;
  while (Math.abs(track[place + inward].at - track[edge].at) <= SHORTEST_STOP_MS / 2) place += inward;
  while (metresBetween(track[edge], track[place]) > FIX_ERROR_M) edge += inward;
  return edge;
}
