import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { Dice } from "../../dist/learn/dice.js";
import { drawRoute, driveAlong, placesOf, scattered } from "../../test/roads/drives.js";
import { framed, headerBlock, nodeBlock, wayBlock } from "../../test/roads/osm.js";

/** A square town with a street every 110 m, a point every 37 m, and a main road every kilometre. */
function* townBlocks(streets) {
  const side = 3 * streets;
  const idOf = (row, column) => 1 + row * side + column;
  const along = Array.from({ length: side }, (_, index) => index);
  yield headerBlock();
  for (const row of along) {
    const columns = along.filter((column) => row % 3 === 0 || column % 3 === 0);
    const nodes = columns.map((column) => ({
      id: idOf(row, column),
      latitude: 45 + row / 3000,
      longitude: 9 + column / 2100,
    }));
    yield framed("OSMData", nodeBlock(nodes));
  }
  for (let line = 0; line < side; line += 3) {
    const tags = line % 27 === 0 ? { highway: "primary", maxspeed: "60" } : { highway: "residential", maxspeed: "30" };
    const ways = [along.map((column) => idOf(line, column)), along.map((row) => idOf(row, line))];
    yield framed("OSMData", wayBlock(ways.map((nodes) => ({ tags, nodes }))));
  }
}

export const writeTown = (site, streets) =>
  pipeline(townBlocks(streets), createWriteStream(join(site.folder, "town.osm.pbf")));

/** 100 vehicles, each with 20 drives at 1 Hz, on 200 routes. */
function* pointLines(places) {
  const dice = new Dice(1, 0);
  const routes = Array.from({ length: 200 }, () => drawRoute(places, dice));
  yield "vehicle_id,recorded_at,latitude,longitude,speed_kmh\n";
  for (let drive = 0; drive < 2_000; drive++) {
    const seconds = driveAlong(routes[drive % 199], Date.UTC(2025, 0, 1, 8 * Math.floor(drive / 100)));
    const lines = seconds.map((second) => {
      const { at, latitude, longitude, kmh } = scattered(second, 0.5, dice);
      return `car-${drive % 100},${new Date(at).toISOString().slice(0, 19)}Z,${latitude.toFixed(6)},${longitude.toFixed(6)},${kmh.toFixed(1)}\n`;
    });
    yield lines.join("");
  }
}

/** On the map of Curitiba where TELERISK_DATASETS has it, and otherwise in a made-up town. */
export async function* importMatchedPoints(site) {
  const datasets = process.env.TELERISK_DATASETS;
  if (!datasets) await writeTown(site, 160);
  await site.newDatabase();
  await site.telerisk(`import map ${datasets ? join(datasets, "maps/curitiba.osm.pbf") : "town.osm.pbf"}`);
  const places = placesOf((await site.sql("SELECT * FROM map_tiles ORDER BY tile")).rows);
  await pipeline(pointLines(places), createWriteStream(join(site.folder, "points.csv")));

  const { stored, wall, peakMb } = await site.telerisk("import points points.csv --time-zone UTC");
  const { rows } = await site.sql(
    "SELECT count(*)::int, sum((details->'quality'->>'matchedKm')::float8) / sum(distance_km) AS share FROM trips",
  );
  if (rows[0].count !== 2_000 || rows[0].share < 0.99) throw new Error(`2,000 drives gave ${JSON.stringify(rows[0])}.`);
  yield {
    name: `${(stored / 1e6).toFixed(1)}M GPS points to stored trips, legs and events, with a map`,
    unit: "points/s",
    ours: stored / wall,
    peerName: "a set mark",
    peer: 50_000,
    targets: [1, 4],
    peakMb,
  };
}

/** A map just within the limit of 60 million points of road, for its memory. */
export async function* importLargestMap(site, streets = 3_160) {
  await writeTown(site, streets);
  await site.newDatabase();
  const { wall, peakMb } = await site.telerisk("import map town.osm.pbf");
  const ours = (6 * streets * streets) / wall;
  yield {
    name: `Import a map of ${Math.round((6 * streets * streets) / 1e6)}M points`,
    unit: "points/s",
    ours,
    peerName: "a set mark",
    peer: 100_000,
    targets: [1, 2],
    peakMb,
  };
}
