import type { Column, Columns, RowOf } from "../../files/columns.js";
import { ATTRIBUTES } from "../attributes/catalogue.js";

const degrees = (header: string, most: number, ...aliases: string[]): Column & { type: "number" } => ({
  header,
  type: "number",
  aliases,
  range: [-most, most],
});

/** iRAP's raw rating is the segment's own; the smoothed one is a mean over kilometres. A policy target is no rating. */
function stars(header: string, ...users: string[]): Column & { type: "number" } {
  const aliases = ["Star Rating Raw", "Star Rating", "Stars", "Star Rating Smoothed"].flatMap((ending) =>
    users.map((user) => `${user} ${ending}`),
  );
  return { header, type: "number", aliases, range: [0, 5] };
}

const FACTS = {
  road: { header: "road", type: "text", required: true, aliases: ["Road name"] },
  id: { header: "segment_id", type: "text" },
  section: { header: "section", type: "text" },
  distanceKm: { header: "distance_km", type: "number", aliases: ["Distance"], units: { distance_m: 0.001 } },
  startLatitude: degrees("start_latitude", 90, "Latitude start", "Latitude"),
  startLongitude: degrees("start_longitude", 180, "Longitude start", "Longitude"),
  endLatitude: degrees("end_latitude", 90, "Latitude end"),
  endLongitude: degrees("end_longitude", 180, "Longitude end"),
  carStars: stars("car_stars", "Vehicle", "Vehicle Occupant", "Car"),
  motorcycleStars: stars("motorcycle_stars", "Motorcyclist", "Motorcycle"),
  pedestrianStars: stars("pedestrian_stars", "Pedestrian"),
  bicycleStars: stars("bicycle_stars", "Bicyclist", "Bicycle", "Cyclist"),
  simulated: { header: "simulated", type: "boolean" },
} as const satisfies Columns;

/** It also has a field for each attribute, under the attribute's name. */
export type SegmentRow = RowOf<typeof FACTS>;

export const FACT_FIELDS = Object.keys(FACTS) as (keyof typeof FACTS)[];

export const COLUMNS = {
  ...FACTS,
  ...Object.fromEntries(
    ATTRIBUTES.map(({ name, heading }) => [name, { header: name, type: "number", aliases: [heading] }]),
  ),
};
