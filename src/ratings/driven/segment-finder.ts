import Flatbush from "flatbush";
import { degreesEast, lengthOf, METRES_A_DEGREE, narrowingAt, nearestShare, type Place } from "../../roads/geometry.js";
import { forTilesNear, TILE, xOf, yOf } from "../../roads/grid.js";
import type { Database } from "../../store/store.js";
import { LONGEST_SEGMENT_KM } from "../segments/segment.js";
import type { Allowance } from "./allowance.js";

/** How far from a segment's line a vehicle on it may seem to be. */
const FURTHEST_M = 30;
/** A vehicle is on a segment only if it travels within 45 degrees of its line, either way, and so is not crossing it. */
const LEAST_COSINE = Math.SQRT1_2;
/** A segment with no end of its own runs to the next one's start, if that is this near. */
const FURTHEST_NEXT_M = 250;

/** In metres. */
export interface Offset {
  east: number;
  north: number;
}

interface Line extends Place {
  key: number;
  /** From its start to its end. */
  way: Offset;
}

type Row = Place & Record<"end" | "next", [number | null, number | null]> & { key: number };

const SEGMENTS_IN_TILES = `
  SELECT key, start_latitude AS latitude, start_longitude AS longitude, ARRAY[end_latitude, end_longitude] AS "end",
    ARRAY[lead(start_latitude) OVER along, lead(start_longitude) OVER along] AS next
  FROM road_segments WHERE tile = ANY($1)
  WINDOW along AS (PARTITION BY road, section, attributes->>'carriageway' IN ('2', '4', '5') ORDER BY distance_km, key)`;

export function offsetOf(from: Place, to: Place): Offset {
  const east = degreesEast(from, to) * narrowingAt(from.latitude);
  return { east: east * METRES_A_DEGREE, north: (to.latitude - from.latitude) * METRES_A_DEGREE };
}

/** The surveyed segments that start in one tile or in its eight neighbours, and so may pass through it. */
export class SegmentFinder {
  private readonly index?: Flatbush;

  private constructor(private readonly lines: Line[]) {
    if (lines.length === 0) return;
    this.index = new Flatbush(lines.length);
    for (const { latitude, longitude, way } of lines) {
      const north = (lengthOf(way.east, way.north) + FURTHEST_M) / METRES_A_DEGREE;
      const east = north / narrowingAt(latitude);
      this.index.add(longitude - east, latitude - north, longitude + east, latitude + north);
    }
    this.index.finish();
  }

  static async around({ sql }: Database, { latitude, longitude }: Place, allowance: Allowance): Promise<SegmentFinder> {
    const tiles: number[] = [];
    forTilesNear(xOf(longitude), yOf(latitude), TILE, TILE, (tile) => tiles.push(tile));
    allowance.spend(1, "query");
    const { rows } = await sql.query<Row>(SEGMENTS_IN_TILES, [tiles]);
    allowance.spend(rows.length, "segment");
    return new SegmentFinder(rows.flatMap(lineOf));
  }

  /** The key of the nearest segment that a vehicle at this place, going this way, could be on. */
  find(place: Place, going: Offset): number | undefined {
    let nearest: number | undefined;
    let leastM = FURTHEST_M;
    for (const at of this.index?.search(place.longitude, place.latitude, place.longitude, place.latitude) ?? []) {
      const { way, key } = this.lines[at];
      if (dot(way, going) ** 2 < LEAST_COSINE ** 2 * dot(way, way) * dot(going, going)) continue;
      const { east, north } = offsetOf(this.lines[at], place);
      const along = nearestShare(way.east, way.north, east, north);
      const metres = lengthOf(east - along * way.east, north - along * way.north);
      if (metres < leastM) [nearest, leastM] = [key, metres];
    }
    return nearest;
  }
}

const dot = (a: Offset, b: Offset): number => a.east * b.east + a.north * b.north;

/** None for a segment that has only a start, and so no direction. An end at 0, 0 is no end. */
function lineOf({ end, next, ...start }: Row): Line | [] {
  const wayTo = ([latitude, longitude]: Row["end"], furthestM: number): Offset | undefined => {
    const way =
      latitude === null || longitude === null || (!latitude && !longitude)
        ? undefined
        : offsetOf(start, { latitude, longitude });
    return way && dot(way, way) > 0 && dot(way, way) <= furthestM ** 2 ? way : undefined;
  };
  // A correction of one end alone can leave the other far away.
  const way = wayTo(end, 2_000 * LONGEST_SEGMENT_KM) ?? wayTo(next, FURTHEST_NEXT_M);
  return way ? { ...start, way } : [];
}
