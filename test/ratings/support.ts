import { ATTRIBUTES } from "../../src/ratings/attributes/catalogue.js";
import { ROAD_USERS } from "../../src/ratings/segments/segment.js";
import { tableOf } from "../../src/ratings/training/rated-table.js";

/** The table of peers.json. Its stars are simulated. */
export const DESIGN = { roads: 40, segmentsPerRoad: 75, seed: 1 };

export const codesOf = (row) => Object.fromEntries(ATTRIBUTES.map(({ name }) => [name, row[name]]));

/** What training would read if these simulated rows were imported, with stars for some road users only. */
export function tableFrom(rows, users = ROAD_USERS) {
  return tableOf(
    rows.map((row) => ({
      ...{ road: row.road, distanceKm: row.distance_km, attributes: codesOf(row), simulated: true },
      ...Object.fromEntries(users.map((user) => [`${user}Stars`, row[`${user}_stars`]])),
    })),
  );
}
