import type { RoadSegment } from "../../store/generated/client.js";
import type { Codes } from "../attributes/catalogue.js";

export const ROAD_USERS = ["car", "motorcycle", "pedestrian", "bicycle"] as const;
export type RoadUser = (typeof ROAD_USERS)[number];

/** From the most dangerous to the safest. */
export const STARS: [number, number] = [1, 5];
/** Roads with at most this many stars are high-risk. */
export const LOW_STARS = 2;

/** So that a segment can be found by the tile that it starts in. */
export const LONGEST_SEGMENT_KM = 1;

/** A stretch of road, usually of 100 m, as it was surveyed. */
export interface Segment extends Omit<RoadSegment, "attributes"> {
  attributes: Codes;
}

export const starsField = <User extends RoadUser>(user: User): `${User}Stars` => `${user}Stars`;

/** Two spellings of a road or section that differ only in case, spacing or how letters are encoded are one. */
export function nameKey(name: string | null | undefined): string {
  return (name ?? "").normalize("NFKC").toLowerCase().replace(/\s+/g, " ");
}
