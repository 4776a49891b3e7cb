import { HOUR_MS, MINUTE_MS } from "../../common/calendar.js";
import { metresBetween } from "../../roads/geometry.js";
import { metresMoved } from "../../roads/odometer.js";
import { LONGEST_TRIP_MS } from "../trip.js";
import { cleanTracks } from "./clean-tracks.js";
import { kmhOver, type Point } from "./point.js";
import { LONGEST_GAP_MS } from "./reach.js";
import { parkedHops } from "./stops.js";

/** The first and last metres of a trip look like part of a stop, and are taken back for up to this long. */
const PULLING_AWAY_MS = MINUTE_MS;
const WALKING_KMH = 4;
/** A wandering fix seldom gets this far from where it started, and never as far as the second. */
const USUAL_WANDER_M = 250;
const WILDEST_WANDER_M = 1000;

/** The track of each trip in a vehicle's points, which are in order. */
export function cutTrips(points: readonly Point[]): Point[][] {
  return cleanTracks(points).flatMap(drives).filter(goesSomewhere);
}

function goesSomewhere(drive: Point[]): boolean {
  const [start, end] = [drive[0], drive[drive.length - 1]];
  if (drive.some((point) => metresBetween(start, point) >= WILDEST_WANDER_M)) return true;
  const away = drive.filter((point) => metresBetween(start, point) >= USUAL_WANDER_M);
  const isOneWildFix = away.length === 1 && away[0] !== end;
  // Reports that are minutes apart may all be made at a standstill.
  const isDense = end.at - start.at <= drive.length * MINUTE_MS;
  const readsStill = isDense && drive.every(({ speedKmh }) => speedKmh !== null && speedKmh < WALKING_KMH);
  return away.length > 0 && !isOneWildFix && !readsStill;
}

/** The stretches of a track between its stops. Hop n leads from point n to point n + 1. */
function drives(track: Point[]): Point[][] {
  const parked = parkedHops(track);
  const isMoving = (hop: number): boolean =>
    kmhOver(metresMoved(track[hop], track[hop + 1]), track[hop], track[hop + 1]) >= WALKING_KMH;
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
