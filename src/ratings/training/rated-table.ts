import { groupBy } from "../../common/collections.js";
import { PARTS } from "../../learn/regression/train-blend.js";
import { ATTRIBUTES, inputOf } from "../attributes/catalogue.js";
import type { UserCard } from "../card.js";
import { nameKey, ROAD_USERS, starsField, type RoadUser, type Segment } from "../segments/segment.js";

/** With too few roads to fold by, they are cut into about this many stretches. */
const STRETCHES = 20;

/** The segments that have stars, by road and in order along it. */
export interface RatedTable {
  /** For each of `ATTRIBUTES`. */
  inputs: Float32Array[];
  /** 0 where a segment has none. */
  stars: Record<RoadUser, Float32Array>;
  road: Int32Array;
  simulated: boolean;
}

export async function tableOf(segments: AsyncIterable<Segment> | Iterable<Segment>): Promise<RatedTable> {
  const rows: { road: string; section: string; distanceKm: number; numbers: Float32Array }[] = [];
  let simulated = false;
  for await (const segment of segments) {
    const stars = ROAD_USERS.map((user) => segment[starsField(user)] ?? 0);
    const numbers = Float32Array.from([...ATTRIBUTES.map((one) => inputOf(one, segment.attributes)), ...stars]);
    rows.push({
      road: nameKey(segment.road),
      section: nameKey(segment.section),
      distanceKm: segment.distanceKm ?? 0,
      numbers,
    });
    simulated ||= segment.simulated;
  }
  const compare = (a: string, b: string): number => +(a > b) - +(a < b);
  rows.sort((a, b) => compare(a.road, b.road) || compare(a.section, b.section) || a.distanceKm - b.distanceKm);
  const column = (at: number): Float32Array => new Float32Array(rows.length).map((_, row) => rows[row].numbers[at]);
  const stars = Object.fromEntries(ROAD_USERS.map((user, at) => [user, column(ATTRIBUTES.length + at)]));
  let roads = 0;
  return {
    inputs: ATTRIBUTES.map((_, at) => column(at)),
    stars: stars as RatedTable["stars"],
    road: Int32Array.from(rows, ({ road }, row) => (roads += +(road !== rows[row - 1]?.road))),
    simulated,
  };
}

/** Neighbouring segments are near copies, so folds go by road, or failing that by long stretches of road. */
export function groupsOf(
  { road }: RatedTable,
  rows: Int32Array,
): Pick<UserCard, "foldedBy" | "groups"> & { group: Int32Array } {
  const roads = groupBy(rows, (row) => road[row]);
  if (roads.size >= PARTS) return { foldedBy: "road", groups: roads.size, group: road };
  const group = new Int32Array(road.length);
  const length = Math.ceil(rows.length / STRETCHES);
  let groups = 0;
  for (const along of roads.values()) along.forEach((row, at) => (group[row] = groups += +(at % length === 0)));
  return { foldedBy: "stretch", groups, group };
}
