import type { Route } from "../../roads/route.js";
import type { Point } from "./point.js";

export const QUALITY_GRADES = ["good", "fair", "poor"] as const;

/** How good a trip's points were. */
export interface TripQuality {
  grade: (typeof QUALITY_GRADES)[number];
  /** Those that were used. */
  points: number;
  /** Those of the trip's time that were not believed. */
  droppedPoints: number;
  /** The median time from one point to the next. */
  intervalSeconds: number;
  longestGapSeconds: number;
  /** Driven while the device missed reports, as in a tunnel. */
  gapKm: number;
  /** Of the fixes on each axis. Null if they are too far apart to tell. */
  scatterMetres: number | null;
  /** On the map's roads. */
  matchedKm: number;
  /** On a ferry or a car train, and no part of the trip's distance. */
  carriedKm: number;
}

/** A silence is a gap if it is this many usual intervals, and at least this long. */
const GAP_INTERVALS = 3;
const SHORTEST_GAP_SECONDS = 10;
const MOST_SAMPLES = 201;

/** The worst that each grade allows. The shares are of the points and of the distance. */
const GRADES = [
  { grade: "good", intervalSeconds: 5, scatterMetres: 5, droppedShare: 0.05, gapShare: 0.1 },
  { grade: "fair", intervalSeconds: 120, scatterMetres: 20, droppedShare: 0.25, gapShare: 0.5 },
] as const;

export function qualityOf(track: readonly Point[], route: Route, reported: number): TripQuality {
  const secondsTo = (point: number): number => (track[point].at - track[point - 1].at) / 1000;
  const intervals: number[] = [];
  for (let to = 1; to < track.length; to += Math.ceil(track.length / MOST_SAMPLES)) intervals.push(secondsTo(to));
  const intervalSeconds = Float64Array.from(intervals).sort()[(intervals.length - 1) >> 1];

  let [longestGapSeconds, gapM] = [0, 0];
  const gapSeconds = Math.max(GAP_INTERVALS * intervalSeconds, SHORTEST_GAP_SECONDS);
  for (let to = 1; to < track.length; to++) {
    longestGapSeconds = Math.max(longestGapSeconds, secondsTo(to));
    if (secondsTo(to) >= gapSeconds) gapM += route.metres[to] - route.metres[to - 1];
  }
  let [matchedM, carriedM, doneM] = [0, 0, 0];
  for (const { road, untilM } of route.stretches) {
    if (road?.rank === "ferry") carriedM += untilM - doneM;
    else if (road) matchedM += untilM - doneM;
    doneM = untilM;
  }

  const droppedPoints = reported - track.length;
  const met = GRADES.find(
    (worst) =>
      intervalSeconds <= worst.intervalSeconds &&
      (route.scatterM ?? 0) <= worst.scatterMetres &&
      droppedPoints <= worst.droppedShare * reported &&
      gapM <= worst.gapShare * doneM,
  );
  return {
    grade: met?.grade ?? "poor",
    points: track.length,
    droppedPoints,
    intervalSeconds,
    longestGapSeconds,
    gapKm: Math.round(gapM) / 1000,
    scatterMetres: route.scatterM === null ? null : Math.round(route.scatterM * 10) / 10,
    matchedKm: Math.round(matchedM) / 1000,
    carriedKm: Math.round(carriedM) / 1000,
  };
}
