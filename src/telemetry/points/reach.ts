import { MINUTE_MS } from "../../common/calendar.js";
import { metresBetween } from "../../roads/geometry.js";
import { FIX_ERROR_M } from "../../roads/odometer.js";
import { FASTEST_KMH } from "../trip.js";
import type { Point } from "./point.js";

/** Lets a device that reports every 15 minutes miss one report. Across a longer silence no distance is assumed. */
export const LONGEST_GAP_MS = 32 * MINUTE_MS;
/** A receiver that finds its place again leaps up to this far. Further, and the vehicle was carried. */
export const LONGEST_CORRECTION_M = 500;

/** No car keeps up more than this, in a straight line, once a sprint is over. */
const SUSTAINED_KMH = 220;
const SPRINT_MS = 2 * MINUTE_MS;

/** Whether a vehicle could have driven from one point to the other. */
export function isReachable(from: Point, to: Point): boolean {
  const ms = to.at - from.at;
  const reachM = (SUSTAINED_KMH * ms + (FASTEST_KMH - SUSTAINED_KMH) * Math.min(ms, SPRINT_MS)) / 3600;
  return metresBetween(from, to) <= reachM + FIX_ERROR_M;
}
