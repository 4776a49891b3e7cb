import { HOUR_MS, MINUTE_MS } from "../../common/calendar.js";
import { LONGEST_TRIP_MS, type Trip } from "../trip.js";
import { cleanTracks, LONGEST_GAP_MS } from "./clean-tracks.js";
import { FIX_ERROR_KM, kmBetween, type Point } from "./point.js";
import { parkedHops } from "./stops.js";

/** The first and last metres of a trip look like part of a stop, and are taken back for up to this long. */
const PULLING_AWAY_MS = MINUTE_MS;
const WALKING_KMH = 4;
/** A wandering fix does not get this far from where it started. */
const SHORTEST_REACH_KM = 0.25;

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
  // A long crawl is a stop too. Else a late point could join two trips that lie any number of hours from it.
  for (let first = 0, last = 0; first < parked.length; first = ++last) {
    while (last < parked.length && !isMoving(last)) last++;
    if (track[last].at - track[first].at > LONGEST_GAP_MS) parked.fill(1, first, last);
  }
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

function speedOver(from: Point, to: Point): number {
  return (distanceOver(from, to) * HOUR_MS) / (to.at - from.at);
}

/** A fix wanders while the vehicle waits, which the device's own speed gives away. */
function distanceOver(from: Point, to: Point): number {
  const km = kmBetween(from, to);
  return km < FIX_ERROR_KM && (from.speedKmh ?? Infinity) < 1 && (to.speedKmh ?? Infinity) < 1 ? 0 : km;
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
    denseKm: null,
    roadType: "unknown",
    status: "counted",
    fromPoints: true,
    isWallClock: false,
    tripId: "",
  };
}
