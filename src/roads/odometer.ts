import { degreesEast, metresBetween, metresOffCourse, type Fix, type Place } from "./geometry.js";

/** How far a good fix may be from the truth. */
export const FIX_ERROR_M = 30;

/** Over longer steps, bends cannot be told from scatter. */
const LONGEST_STEP_MS = 3000;
const MOST_SAMPLES = 101;
const FEWEST_SAMPLES = 9;
/** The median of `metresOffCourse` where fixes scatter by 1 m on each axis: sqrt(1.5) x sqrt(2 ln 2). */
const MEDIAN_OFF_COURSE = 1.442;
/** A receiver that filters its fixes stays well below this. */
const SMOOTH_M = 1.5;
/** Lines this many times as long as the scatter are lengthened by it by about 1%. */
const CHORD_SCATTERS = 9;
const SMOOTHING_MS = 4000;

export interface Odometer {
  /** The distance from the start to each fix, by the fixes alone. */
  metres: Float64Array;
  /** The standard deviation of the fixes on each axis. Null if they are too far apart to tell. */
  scatterM: number | null;
}

export function odometerOf(track: readonly Fix[]): Odometer {
  const scatterM = scatterOf(track);
  const isRough = scatterM !== null && scatterM > SMOOTH_M;
  return { metres: isRough ? alongChords(track, scatterM) : fixToFix(track), scatterM };
}

/** A fix wanders while the vehicle waits, which the device's own speed gives away. */
export function metresMoved(from: Fix, to: Fix): number {
  const metres = metresBetween(from, to);
  return metres < FIX_ERROR_M && (from.speedKmh ?? Infinity) < 1 && (to.speedKmh ?? Infinity) < 1 ? 0 : metres;
}

function fixToFix(track: readonly Fix[]): Float64Array {
  const metres = new Float64Array(track.length);
  for (let to = 1; to < track.length; to++) metres[to] = metres[to - 1] + metresMoved(track[to - 1], track[to]);
  return metres;
}

/** From fix to fix, a scatter of 10 m at 1 Hz would add half to the distance. */
function alongChords(track: readonly Fix[], scatterM: number): Float64Array {
  const metres = new Float64Array(track.length);
  for (let from = 0, start = meanAround(track, 0), to = 1; to < track.length; to++) {
    const end = meanAround(track, to);
    const chord = metresBetween(start, end);
    const leastChord = CHORD_SCATTERS * scatterM * Math.sqrt((1 / start.count + 1 / end.count) / 2);
    if (chord < leastChord && to < track.length - 1) continue;
    const perMs = chord / (track[to].at - track[from].at);
    for (let fix = from + 1; fix <= to; fix++) metres[fix] = metres[from] + perMs * (track[fix].at - track[from].at);
    from = to;
    start = end;
  }
  return metres;
}

/** Of as many fixes before as after. */
function meanAround(track: readonly Fix[], middle: number): Place & { count: number } {
  const fix = track[middle];
  let east = 0;
  let north = 0;
  let side = 1;
  for (; side <= middle && middle + side < track.length; side++) {
    const before = track[middle - side];
    const after = track[middle + side];
    if (after.at - before.at > SMOOTHING_MS) break;
    east += degreesEast(fix, before) + degreesEast(fix, after);
    north += before.latitude + after.latitude - 2 * fix.latitude;
  }
  const count = 2 * side - 1;
  return { latitude: fix.latitude + north / count, longitude: fix.longitude + east / count, count };
}

function scatterOf(track: readonly Fix[]): number | null {
  const samples: number[] = [];
  const stride = Math.ceil(track.length / MOST_SAMPLES);
  for (let fix = 1; fix < track.length - 1; fix += stride) {
    if (track[fix + 1].at - track[fix - 1].at > 2 * LONGEST_STEP_MS) continue;
    samples.push(metresOffCourse(track[fix - 1], track[fix], track[fix + 1]));
  }
  if (samples.length < FEWEST_SAMPLES) return null;
  return Float64Array.from(samples).sort()[samples.length >> 1] / MEDIAN_OFF_COURSE;
}
