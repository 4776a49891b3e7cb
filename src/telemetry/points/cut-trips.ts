import { HOUR_MS, MINUTE_MS } from "../../common/calendar.js";
import { LONGEST_TRIP_MS, type Trip } from "../trip.js";
import { cleanTracks } from "./clean-tracks.js";
import { kmBetween, type Point } from "./point.js";

/** A vehicle is parked while it makes less headway than this over at least this long. A red light is shorter. */
const PARKED_KMH = 2;
const SHORTEST_STOP_MS = 5 * MINUTE_MS;
/** The first and last metres of a trip look parked by that rule, and are taken back for up to this long. */
const PULLING_AWAY_MS = MINUTE_MS;
const WALKING_KMH = 4;
/** A wandering fix does not get this far from where it started. */
const SHORTEST_REACH_KM = 0.25;
const WANDER_KM = 0.03;

/** The trips in a vehicle's points, which are in order. Distance is along straight lines between them. */
export function cutTrips(points: readonly Point[]): Trip[] {
  return cleanTracks(points)
    .flatMap(drives)
    .filter((drive) => drive.some((point) => kmBetween(drive[0], point) >= SHORTEST_REACH_KM))
    .map(summarise);
}

/** The stretches of a track between its stops. Hop n leads from point n to point n + 1. */
function drives(track: Point[]): Point[][] {
  const parked = parkedHops(track);
  const isMoving = (hop: number): boolean => speedOver(track[hop], track[hop + 1]) >= WALKING_KMH;
  const found: Point[][] = [];
  let free = 0;
  for (let hop = 0; hop < parked.length;) {
    let [first, last] = [hop, hop];
    while (last < parked.length && !parked[last] && track[last + 1].at - track[first].at < LONGEST_TRIP_MS - HOUR_MS)
      last++;
    hop = Math.max(last, hop + 1);
    while (first < last && !isMoving(first)) first++;
    while (first < last && !isMoving(last - 1)) last--;
    if (first === last) continue;

    const [earliest, latest] = [track[first].at - PULLING_AWAY_MS, track[last].at + PULLING_AWAY_MS];
    while (first > free && track[first - 1].at >= earliest && isMoving(first - 1)) first--;
    while (parked[last] && track[last + 1].at <= latest && isMoving(last)) last++;
    found.push(track.slice(first, last + 1));
    free = last;
  }
  return found;
}

function parkedHops(track: Point[]): Uint8Array {
  const parked = new Uint8Array(track.length - 1);
  let marked = 0;
  for (let from = 0, to = 0; from < track.length; from++) {
    while (to < track.length && track[to].at - track[from].at < SHORTEST_STOP_MS) to++;
    if (to === track.length) break;
    const reachKm = (PARKED_KMH * (track[to].at - track[from].at)) / HOUR_MS;
    // The middle too, or a drive round the block would look like a stop.
    if (kmBetween(track[from], track[to]) >= reachKm || kmBetween(track[from], track[(from + to) >> 1]) >= reachKm)
      continue;
    parked.fill(1, Math.max(from, marked), to);
    marked = to;
  }
  return parked;
}

function speedOver(from: Point, to: Point): number {
  return (distanceOver(from, to) * HOUR_MS) / (to.at - from.at);
}

/** A fix wanders while the vehicle waits, which the device's own speed gives away. */
function distanceOver(from: Point, to: Point): number {
  const km = kmBetween(from, to);
  return km < WANDER_KM && (from.speedKmh ?? Infinity) < 1 && (to.speedKmh ?? Infinity) < 1 ? 0 : km;
}

function summarise(drive: Point[]): Trip {
  let [distanceKm, speedTimesMs, speedMs] = [0, 0, 0];
  for (let hop = 1; hop < drive.length; hop++) {
    const [from, to] = [drive[hop - 1], drive[hop]];
    distanceKm += distanceOver(from, to);
    if (from.speedKmh === null || to.speedKmh === null) continue;
    speedTimesMs += ((from.speedKmh + to.speedKmh) / 2) * (to.at - from.at);
    speedMs += to.at - from.at;
  }
  const [start, end] = [drive[0], drive[drive.length - 1]];
  return {
    startedAt: start.at,
    endedAt: end.at,
    distanceKm,
    avgInstantSpeedKmh: speedMs > 0 ? speedTimesMs / speedMs : null,
    speedLimitKmh: null,
    speedingCount: null,
    startLatitude: start.latitude,
    startLongitude: start.longitude,
    endLatitude: end.latitude,
    endLongitude: end.longitude,
    roadType: "unknown",
    status: "counted",
    fromPoints: true,
    isWallClock: false,
    tripId: "",
  };
}
