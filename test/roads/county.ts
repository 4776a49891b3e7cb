import { importMap } from "../../src/roads/stored-maps.js";
import { osmFile } from "./osm.js";

const KM_PER_DEGREE = 111.19508;

/** So many km north and east of where the tests' tracks start. */
export const place = (north, east = 0, { latitude = 45, longitude = 9 } = {}) => ({
  latitude: latitude + north / KM_PER_DEGREE,
  longitude: longitude + east / KM_PER_DEGREE / Math.cos((latitude * Math.PI) / 180),
});

/** Through places that are each km north, or [north, east]. */
export const way = (tags, ...places) => ({ tags, places: places.map((km) => place(...[km].flat())) });

/** Due north: 2 km of town, 4 of country road, of which the last 2 have no stated limit, and 6 of motorway. */
export const COUNTY = [
  way({ highway: "primary", maxspeed: "50" }, 0, 1, 2),
  way({ highway: "primary", maxspeed: "IT:rural" }, 2, 4),
  way({ highway: "primary" }, 4, 6),
  way({ highway: "motorway", maxspeed: "130" }, 6, 12),
  way({ highway: "residential", maxspeed: "30" }, [1, -0.3], 1, [1, 0.3]),
  way({ highway: "service", maxspeed: "30" }, 6, [6.1, 0.015], [11.9, 0.015], 12),
  way({ highway: "footway" }, 12, 20),
];

export const addMap = (book, ways, name = "county") =>
  importMap(book.store, book.site.write(`${name}.osm.pbf`, osmFile(ways)));

export const clearMaps = (book) => book.site.sql("DELETE FROM maps; DELETE FROM map_tiles");

/** As "type km limit spells". */
export async function legsIn(book) {
  const trips = await book.site.sql("SELECT details FROM trips ORDER BY vehicle_key, started_at");
  return trips
    .flatMap(({ details }) => details.legs)
    .map(
      (leg) => `${leg.roadType} ${+leg.distanceKm.toFixed(1)} ${leg.speedLimitKmh ?? "-"} ${leg.speedingCount ?? "-"}`,
    );
}

export const eventsIn = (book) =>
  book.lines(
    "SELECT type, to_char(occurred_at AT TIME ZONE 'UTC', 'MM-DD HH24:MI'), round(speed_kmh) FROM events ORDER BY occurred_at, type",
  );
