import { metresBetween, type Fix } from "../geometry.js";
import { xOf, yOf } from "../grid.js";

// Fixes that are closer than this tell the model nothing new, as their errors are nearly the same.
const SHORTEST_HOP_M = 130;
const SHORTEST_HOP_MS = 13_000;
const SHORTEST_REACH_M = 40;
/** With no longer step than this, the fixes trace the road's bends. */
const DENSE_STEP_MS = 5000;

/** The way from one of the fixes that the model looks at to the next. */
export interface Hop {
  /** Places in the track. */
  first: number;
  last: number;
  /** Of the last fix, on the map's grid. */
  x: number;
  y: number;
  /** By the fixes. */
  metres: number;
  seconds: number;
  /** What the device read at the last fix, or else the mean. */
  kmh: number;
  isDense: boolean;
  /** The fix with the highest reading. */
  fastest: Fix;
}

/** The first hop goes nowhere: it only arrives at the first fix. */
export function hopsOf(track: readonly Fix[], odometer: Float64Array): Hop[] {
  const ends = [0];
  const last = track.length - 1;
  for (let from = 0, to = 1; to < last; to++) {
    const isBeforeGap = track[to + 1].at - track[to].at > DENSE_STEP_MS;
    const isDue = odometer[to] - odometer[from] >= SHORTEST_HOP_M && track[to].at - track[from].at >= SHORTEST_HOP_MS;
    if ((isDue || isBeforeGap) && metresBetween(track[from], track[to]) >= SHORTEST_REACH_M) ends.push((from = to));
  }
  if (ends.length > 1 && odometer[last] - odometer[ends[ends.length - 1]] < SHORTEST_REACH_M) ends.pop();
  ends.push(last);
  return ends.map((end, index) => hopOf(track, odometer, index > 0 ? ends[index - 1] : 0, end));
}

function hopOf(track: readonly Fix[], odometer: Float64Array, first: number, last: number): Hop {
  let isDense = true;
  let fastest = track[last];
  for (let to = first + 1; to <= last; to++) {
    isDense &&= track[to].at - track[to - 1].at <= DENSE_STEP_MS;
    if ((track[to].speedKmh ?? 0) > (fastest.speedKmh ?? 0)) fastest = track[to];
  }
  const { longitude, latitude, speedKmh, at } = track[last];
  const metres = odometer[last] - odometer[first];
  const seconds = (at - track[first].at) / 1000;
  const kmh = speedKmh ?? (seconds > 0 ? (3.6 * metres) / seconds : 0);
  return { first, last, x: xOf(longitude), y: yOf(latitude), metres, seconds, kmh, isDense, fastest };
}
