import { kmeans } from "ml-kmeans";
import { sumOf } from "../common/collections.js";
import { ENGINE_CHANNELS, readingsOf, type Log } from "./samples.js";
import { interpolate, smooth, type Seconds } from "./seconds.js";

/** A cluster whose mean speed is at least this is highway driving. */
const HIGHWAY_KMH = 80;

/** Apps ask for some channels far less often than for the speed. */
const LONGEST_CHANNEL_STEP_MS = 30_000;
/** A channel takes part if it is known for this share of the drive. */
const LEAST_COVERAGE = 0.8;
/** Neighbouring seconds are nearly equal once smoothed, so this many place the centres as well as all would. */
const MOST_FITTED = 500;
const MOST_ITERATIONS = 500;
/** Added before the logarithm, as a share of the mean, so that standing still is not infinitely far from moving. */
const LOG_OFFSET = 0.2;

/** For each channel, a value for each second. */
type Inputs = number[][];

export interface Parting {
  /** For each second. */
  isHighway: boolean[];
  /** The share of the inputs' variance that lies between urban and highway driving; null if there is only one. */
  separation: number | null;
}

/** Parts a drive's seconds into urban and highway driving. */
export function partDrive(log: Log, seconds: Seconds): Parting {
  const others = papersInputs(log, seconds);
  // Speed weighs as much as the rest together, or the result would hang on which channels were logged, and on gearing.
  const weight = Math.sqrt(Math.max(others.length, 1));
  const speed = scaled(seconds, seconds.speedKmh).map((input) => input.map((value) => value * weight));
  const inputs = [...speed, ...others];
  const isHighway = clusterAndName(inputs, seconds);
  trimToHighwaySpeed(isHighway, seconds);
  return { isHighway, separation: separationOf(inputs, isHighway) };
}

/** Those of the paper's channels that the log has. Speed is not among them. */
export function papersInputs(log: Log, seconds: Seconds): Inputs {
  const engine = ENGINE_CHANNELS.map((channel) =>
    interpolate(readingsOf(log, channel), seconds.times, LONGEST_CHANNEL_STEP_MS),
  );
  // Its size, since acceleration itself averages to nothing on any road.
  return [...engine, seconds.accelerationG.map(Math.abs)].flatMap((values) => scaled(seconds, values));
}

/** k-means finds two clusters even in a drive that never left town, so each is named by its own speed. */
export function clusterAndName(inputs: Inputs, { speedKmh }: Seconds): boolean[] {
  const clusters = inputs.length > 0 ? twoMeans(inputs) : speedKmh.map(() => 0);
  const isFast = [0, 1].map((cluster) => mean(speedKmh.filter((_, at) => clusters[at] === cluster)) >= HIGHWAY_KMH);
  return clusters.map((cluster) => isFast[cluster]);
}

/** Smoothed, on a log scale, with a mean of 0 and a variance of 1. Nothing if it is too patchy or never varies. */
function scaled({ times }: Seconds, values: number[]): Inputs {
  if (values.filter(Number.isFinite).length < LEAST_COVERAGE * values.length) return [];
  const smoothed = smooth(times, values);
  const known = smoothed.filter(Number.isFinite);
  const least = known.reduce((a, b) => Math.min(a, b), Infinity);
  const height = mean(known) - least;
  if (!(height > 1e-6)) return [];
  // On a plain scale, the fastest stretches of a motorway draw a cluster to themselves.
  const logged = smoothed.map((value) => Math.log(value - least + LOG_OFFSET * height));
  const centre = mean(logged.filter(Number.isFinite));
  const deviations = logged.map((value) => value - centre || 0);
  const spread = Math.sqrt(mean(deviations.map((deviation) => deviation ** 2)));
  return [deviations.map((deviation) => deviation / spread)];
}

/** It starts from the two ends of the first input, so the same drive always gives the same clusters. */
function twoMeans(inputs: Inputs): number[] {
  const [first] = inputs;
  const stride = Math.ceil(first.length / MOST_FITTED);
  const points = Array.from({ length: Math.ceil(first.length / stride) }, (_, index) =>
    inputs.map((input) => input[index * stride]),
  );
  const initialization = [false, true].map((isHigh) =>
    inputs.map((input) => mean(input.filter((_, at) => first[at] > 0 === isHigh))),
  );
  const [low, high] = kmeans(points, 2, { initialization, maxIterations: MOST_ITERATIONS }).centroids;
  return first.map((_, at) => {
    let nearerHighBy = 0;
    for (let index = 0; index < inputs.length; index++)
      nearerHighBy += (inputs[index][at] - low[index]) ** 2 - (inputs[index][at] - high[index]) ** 2;
    return Number(nearerHighBy > 0);
  });
}

/** Smoothing blurs the ends of a stretch of highway, and a few seconds of town would swamp its small accelerations. */
function trimToHighwaySpeed(isHighway: boolean[], { speedKmh }: Seconds): void {
  const trim = (at: number, outer: number): void => {
    if (!isHighway[outer] && speedKmh[at] < HIGHWAY_KMH) isHighway[at] = false;
  };
  for (let at = 0; at < isHighway.length; at++) trim(at, at - 1);
  for (let at = isHighway.length - 1; at >= 0; at--) trim(at, at + 1);
}

function separationOf(inputs: Inputs, isHighway: boolean[]): number | null {
  const highway = isHighway.filter(Boolean).length;
  const urban = isHighway.length - highway;
  if (highway === 0 || urban === 0) return null;
  // Each input sums to 0, so the urban sum is the opposite of the highway one.
  const sums = inputs.map((input) => input.reduce((sum, value, at) => (isHighway[at] ? sum + value : sum), 0));
  const between = sumOf(sums, (sum) => sum ** 2 / highway + sum ** 2 / urban);
  return between / sumOf(inputs, (input) => input.reduce((sum, value) => sum + value ** 2, 0));
}

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
