import type { Instant } from "../common/calendar.js";
import { readingsOf, type Log, type Readings } from "./samples.js";

/** A drive at 1 Hz: the whole seconds at which its acceleration is known. */
export interface Seconds {
  times: Instant[];
  speedKmh: number[];
  accelerationG: number[];
}

const SECOND_MS = 1000;
const G_KMH_PER_SECOND = 9.80665 * 3.6;
/** Readings further apart than 5 seconds, jitter allowed for, say too little of the acceleration between them. */
const LONGEST_STEP_MS = 5_500;
/** Apps write the last speed again on every row until the car is next asked for it, which may take this long. */
const LONGEST_HOLD_MS = 2_000;
/** More than tyres can do. */
const IMPOSSIBLE_G = 1.2;
const SMALLEST_SPIKE_KMH = 10;
/** With more, the speeds are those of a faulty sensor, or of two logs shuffled together. */
const MOST_SPIKES = 0.05;
/** A channel is averaged over this long on either side of a second. */
const HALF_WINDOW_MS = 60 * SECOND_MS;

/** Acceleration is the central difference of the speed, which barely depends on the rate or phase of the readings. */
export function secondsOf(log: Log): Seconds {
  const logged = readingsOf(log, "speedKmh");
  const fresh = keep(logged, findFresh(logged));
  const speeds = keep(
    fresh,
    fresh.times.map((_, index) => !isSpike(fresh, index)),
  );
  const seconds: Seconds = { times: [], speedKmh: [], accelerationG: [] };
  const spikes = fresh.times.length - speeds.times.length;
  if (speeds.times.length === 0 || spikes > MOST_SPIKES * fresh.times.length) return seconds;

  const grid: Instant[] = [];
  const [first, last] = [speeds.times[0], speeds.times[speeds.times.length - 1]];
  for (let at = Math.ceil(first / SECOND_MS) * SECOND_MS; at <= last; at += SECOND_MS) grid.push(at);
  const speedKmh = interpolate(speeds, grid, LONGEST_STEP_MS);
  const sustainedKmh = smooth(grid, speedKmh);
  for (let index = 1; index < grid.length - 1; index++) {
    const accelerationG = (speedKmh[index + 1] - speedKmh[index - 1]) / 2 / G_KMH_PER_SECOND;
    // Otherwise idling on the driveway would make any driver look calm.
    const isParked = sustainedKmh[index] < 1e-6;
    if (isParked || !(Math.abs(accelerationG) < IMPOSSIBLE_G)) continue;
    seconds.times.push(grid[index]);
    seconds.speedKmh.push(speedKmh[index]);
    seconds.accelerationG.push(accelerationG);
  }
  return seconds;
}

/** Along straight lines between readings; NaN beyond them, and where they are over `longestStepMs` apart. */
export function interpolate({ times, values }: Readings, grid: readonly Instant[], longestStepMs: number): number[] {
  let next = 0;
  return grid.map((at) => {
    while (next < times.length && times[next] < at) next++;
    if (next === times.length) return NaN;
    if (times[next] === at) return values[next];
    if (next === 0 || times[next] - times[next - 1] > longestStepMs) return NaN;
    const share = (at - times[next - 1]) / (times[next] - times[next - 1]);
    return values[next - 1] + share * (values[next] - values[next - 1]);
  });
}

/** The mean of the known values in the two minutes around each time. */
export function smooth(times: readonly Instant[], values: readonly number[]): number[] {
  let [start, end, sum, count] = [0, 0, 0, 0];
  const add = (value: number, sign: number): void => {
    if (Number.isNaN(value)) return;
    sum += sign * value;
    count += sign;
  };
  return times.map((at) => {
    while (end < times.length && times[end] <= at + HALF_WINDOW_MS) add(values[end++], 1);
    while (times[start] < at - HALF_WINDOW_MS) add(values[start++], -1);
    return count > 0 ? sum / count : NaN;
  });
}

/** Repeats just before a change are taken to be stale. Believed, they would turn a steady pull into a staircase. */
function findFresh({ times, values }: Readings): boolean[] {
  const isFresh = new Array<boolean>(times.length).fill(true);
  for (let index = times.length - 1, changeAt = Infinity; index > 0; index--) {
    if (values[index] !== values[index - 1]) changeAt = times[index];
    else isFresh[index] = Math.max(changeAt - times[index], times[index] - times[index - 1]) >= LONGEST_HOLD_MS;
  }
  return isFresh;
}

/** A jump that no car could make, and straight back, such as the 255 or 0 of an adapter that lost an answer. */
function isSpike({ times, values }: Readings, index: number): boolean {
  if (index === 0 || index === times.length - 1) return false;
  const jump = (other: number): number => {
    const possibleKmh = (IMPOSSIBLE_G * G_KMH_PER_SECOND * Math.abs(times[index] - times[other])) / SECOND_MS;
    const change = values[index] - values[other];
    return Math.abs(change) > Math.max(possibleKmh, SMALLEST_SPIKE_KMH) ? Math.sign(change) : 0;
  };
  return jump(index - 1) * jump(index + 1) > 0;
}

function keep({ times, values }: Readings, isKept: boolean[]): Readings {
  return { times: times.filter((_, index) => isKept[index]), values: values.filter((_, index) => isKept[index]) };
}
