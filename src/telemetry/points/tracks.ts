import { degreesEast, lengthOf, METRES_A_DEGREE, narrowingAt, nearestShare, type Place } from "../../roads/geometry.js";
import type { Database } from "../../store/store.js";
import { loadTrips, type VehicleSpan } from "../trip-table.js";
import { spanOf, widened, type Trip } from "../trip.js";
import { cleanTracks } from "./clean-tracks.js";
import { loadPointsWithin } from "./point-table.js";
import type { Point } from "./point.js";
import { LONGEST_GAP_MS } from "./reach.js";

/** The counted trips from points that start within a vehicle's span and still have them, in order. */
export async function* countedTracks(
  database: Database,
  span: VehicleSpan,
): AsyncGenerator<{ trip: Trip; track: Point[] }> {
  for (const trip of (await loadTrips(database, [span])).get(span.key) ?? []) {
    const track = trip.status === "counted" ? await trackOf(database, span.key, trip) : null;
    if (track) yield { trip, track };
  }
}

/** A trip's cleaned points. Null for a summary, and once they have been dropped. */
export async function trackOf(database: Database, key: number, trip: Trip): Promise<Point[] | null> {
  if (!trip.fromPoints || trip.startLatitude === null) return null;
  const points = await loadPointsWithin(database, widened({ key, ...spanOf([trip]) }, LONGEST_GAP_MS));
  const track = cleanTracks(points).flatMap((part) =>
    part.filter(({ at }) => trip.startedAt <= at && at <= trip.endedAt),
  );
  return track.length > 1 ? track : null;
}

/** Longer runs are thinned piece by piece, which bounds the work on a track that winds without end. */
const PIECE = 256;

/** Enough of the places to draw their line to within a tolerance, by the method of Douglas and Peucker. */
export function thinned<Item extends Place>(places: readonly Item[], toleranceM: number): Item[] {
  const kept = [places[0]];
  function keepUpTo(first: number, last: number): void {
    let [furthest, furthestM] = [-1, toleranceM];
    for (let index = first + 1; index < last; index++) {
      const metres = metresFromLine(places[index], places[first], places[last]);
      if (metres > furthestM) [furthest, furthestM] = [index, metres];
    }
    if (furthest < 0) return void kept.push(places[last]);
    keepUpTo(first, furthest);
    keepUpTo(furthest, last);
  }
  for (let first = 0; first < places.length - 1; first += PIECE)
    keepUpTo(first, Math.min(first + PIECE, places.length - 1));
  return kept;
}

function metresFromLine(place: Place, from: Place, to: Place): number {
  const narrowing = narrowingAt(from.latitude);
  const [east, north] = [degreesEast(from, to) * narrowing, to.latitude - from.latitude];
  const [placeEast, placeNorth] = [degreesEast(from, place) * narrowing, place.latitude - from.latitude];
  const share = nearestShare(east, north, placeEast, placeNorth);
  return lengthOf(placeEast - share * east, placeNorth - share * north) * METRES_A_DEGREE;
}
