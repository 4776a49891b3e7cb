import type { Point } from "../points/point.js";

/** Faster devices are thinned to about 1 Hz, so that a threshold means the same for all. */
const SHORTEST_STEP_MS = 900;
/** Over a longer step, a harsh second is lost in the average. */
const LONGEST_STEP_MS = 2100;
const FEWEST_POINTS = 5;
/** The mean jerk, in m/s³, of fixes that scatter by 0.4 m. More, and their noise alone would pass for harsh driving. */
const ROUGHEST_FIXES = 2.2;

const RADIANS = Math.PI / 180;
const METRES_A_DEGREE = 111_195;

/** An unbroken stretch of dense points, with a speed and a heading for each. */
export interface Motion {
  points: readonly Point[];
  /** In m/s. */
  speeds: Float64Array;
  /** In radians, counting whole turns. Null if they cannot be told. */
  headings: Float64Array | null;
}

/** The stretches of a track in which events can be told: by the device's readings, or else by fixes that are smooth. */
export function* motionsOf(track: readonly Point[]): Generator<Motion> {
  const hasSpeeds = mostHave(track, "speedKmh");
  for (const points of denseRuns(track, hasSpeeds)) {
    const hasHeadings = mostHave(points, "heading");
    const derived = hasSpeeds && hasHeadings ? null : fromFixes(points);
    const speeds = hasSpeeds ? readSpeeds(points) : derived?.speeds;
    const headings = hasHeadings ? readHeadings(points) : derived?.headings;
    if (speeds) yield { points, speeds: despike(speeds), headings: headings ? despike(unwind(headings)) : null };
  }
}

function mostHave(points: readonly Point[], reading: "speedKmh" | "heading"): boolean {
  let count = 0;
  for (const point of points) if (point[reading] !== null) count++;
  return 2 * count > points.length;
}

function denseRuns(track: readonly Point[], needsSpeed: boolean): Point[][] {
  const runs: Point[][] = [];
  let run: Point[] = [];
  let latest = -Infinity;
  for (const point of track) {
    if (point.at - latest < SHORTEST_STEP_MS || (needsSpeed && point.speedKmh === null)) continue;
    if (point.at - latest > LONGEST_STEP_MS) run = [];
    if (run.push(point) === FEWEST_POINTS) runs.push(run);
    latest = point.at;
  }
  return runs;
}

function readSpeeds(points: readonly Point[]): Float64Array {
  const speeds = new Float64Array(points.length);
  for (let index = 0; index < points.length; index++) speeds[index] = points[index].speedKmh! / 3.6;
  return speeds;
}

function readHeadings(points: readonly Point[]): Float64Array {
  const headings = new Float64Array(points.length);
  for (let index = 0; index < points.length; index++) headings[index] = (points[index].heading ?? NaN) * RADIANS;
  return headings;
}

/** From each point's two neighbours. Null if the fixes are too rough. */
function fromFixes(points: readonly Point[]): Record<"speeds" | "headings", Float64Array> | null {
  const [speeds, headings] = [new Float64Array(points.length).fill(NaN), new Float64Array(points.length).fill(NaN)];
  let [east, north, eastChange, northChange, roughness, moving] = [0, 0, 0, 0, 0, 0];
  for (let hop = 1; hop < points.length; hop++) {
    const from = points[hop - 1];
    const to = points[hop];
    const scale = (METRES_A_DEGREE * 1000) / (to.at - from.at);
    const degreesEast = to.longitude - from.longitude;
    const nextEast = (degreesEast - 360 * Math.round(degreesEast / 360)) * Math.cos(to.latitude * RADIANS) * scale;
    const nextNorth = (to.latitude - from.latitude) * scale;
    if (hop > 1) {
      speeds[hop - 1] = (lengthOf(east, north) + lengthOf(nextEast, nextNorth)) / 2;
      headings[hop - 1] = Math.atan2(east + nextEast, north + nextNorth);
    }
    if (hop > 2 && speeds[hop - 1] > 1) {
      roughness += lengthOf(nextEast - east - eastChange, nextNorth - north - northChange);
      moving++;
    }
    eastChange = nextEast - east;
    northChange = nextNorth - north;
    east = nextEast;
    north = nextNorth;
  }
  speeds[0] = speeds[1];
  speeds[points.length - 1] = speeds[points.length - 2];
  return roughness <= ROUGHEST_FIXES * moving ? { speeds, headings } : null;
}

const lengthOf = (east: number, north: number): number => Math.sqrt(east * east + north * north);

/** So that passing north is a small change. A heading that is unknown stays NaN. */
function unwind(headings: Float64Array): Float64Array {
  let latest = 0;
  for (let index = 0; index < headings.length; index++) {
    if (Number.isNaN(headings[index])) continue;
    latest = headings[index] -= 2 * Math.PI * Math.round((headings[index] - latest) / (2 * Math.PI));
  }
  return headings;
}

/** The median of each value and its neighbours, which drops one wrong reading and leaves a real change whole. */
function despike(values: Float64Array): Float64Array {
  let before = values[0];
  for (let index = 1; index < values.length - 1; index++) {
    const value = values[index];
    const after = values[index + 1];
    values[index] = Math.max(Math.min(before, value), Math.min(Math.max(before, value), after));
    before = value;
  }
  // An end has one neighbour, and cannot be checked.
  values[0] = values[1];
  values[values.length - 1] = values[values.length - 2];
  return values;
}
