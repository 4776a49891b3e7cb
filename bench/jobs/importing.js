import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { Dice } from "../../dist/learn/dice.js";

const VEHICLES_FOR_2M_TRIPS = 1_440;
const COLUMNS = `vehicle_id text, started_at timestamptz, ended_at timestamptz, distance_km float8,
  avg_instant_speed_kmh float8, road_type text, speed_limit_kmh float8, speeding_count int`;

async function writeTripsInTimeOrder(site, vehicles) {
  await site.simulate(`--vehicles ${vehicles} --days 730`);
  await site.run(
    "sh",
    "-c",
    "{ head -n 1 fleet/trips.csv; tail -n +2 fleet/trips.csv | sort -S 2G -t, -k2,2; } > timed.csv",
  );
}

async function race(site, name, file, peerTable) {
  await site.newDatabase();
  await site.sql(peerTable);
  await site.sql("CHECKPOINT");
  const peer = await site.run("psql", site.url, "-c", `\\copy peer FROM ${file} CSV HEADER`);

  await site.newDatabase();
  await site.importFleet("fleet", ["vehicles"]);
  await site.sql("CHECKPOINT");
  const { stored, wall, peakMb } = await site.telerisk(`import trips ${file}`);
  if (`COPY ${stored}\n` !== peer.stdout) throw new Error(`We stored ${stored} trips, but psql says ${peer.stdout}`);
  const trips = `${(stored / 1e6).toFixed(1)}M trips`;
  return {
    name: `Import ${trips}${name}`,
    unit: "trips/s",
    ours: stored / wall,
    peerName: "psql",
    peer: stored / peer.wall,
    targets: [1, 2],
    peakMb,
  };
}

const KEYED_BY_START = `CREATE TABLE peer (${COLUMNS}, PRIMARY KEY (vehicle_id, started_at)); CREATE INDEX ON peer (started_at)`;
const KEYED_BY_ID = `CREATE TABLE peer (${COLUMNS}, trip_id text, PRIMARY KEY (vehicle_id, trip_id)); CREATE INDEX ON peer (vehicle_id, started_at)`;

export async function* importTrips(site) {
  await writeTripsInTimeOrder(site, VEHICLES_FOR_2M_TRIPS);
  yield race(site, "", "timed.csv", KEYED_BY_START);
  await site.run("sh", "-c", `awk '{ print $0 "," (NR == 1 ? "trip_id" : "t" NR) }' timed.csv > with-ids.csv`);
  yield race(site, " with ids", "with-ids.csv", KEYED_BY_ID);
}

export async function* importLarge(site) {
  await writeTripsInTimeOrder(site, 10 * VEHICLES_FOR_2M_TRIPS);
  yield race(site, "", "timed.csv", KEYED_BY_START);
}

/** 100 vehicles, each with 20 drives of 1,000 seconds at 1 Hz. */
function* pointLines() {
  yield "vehicle_id,recorded_at,latitude,longitude,speed_kmh\n";
  for (let drive = 0; drive < 2_000; drive++) {
    const dice = new Dice(1, drive);
    let [latitude, longitude, heading, lines] = [45, 9, 0, ""];
    for (let second = 0; second < 1_000; second++) {
      const kmh = 45 + 30 * Math.sin(second / 40);
      heading += dice.normal() / 20;
      latitude += (Math.cos(heading) * kmh) / 3600 / 111.2;
      longitude += (Math.sin(heading) * kmh) / 3600 / 78.6;
      const at = new Date(Date.UTC(2025, 0, 1, 8 * Math.floor(drive / 100), 0, second)).toISOString();
      lines += `car-${drive % 100},${at.slice(0, 19)}Z,${latitude.toFixed(6)},${longitude.toFixed(6)},${kmh.toFixed(1)}\n`;
    }
    yield lines;
  }
}

export async function* importPoints(site) {
  await pipeline(pointLines(), createWriteStream(join(site.folder, "points.csv")));
  await site.newDatabase();
  const { stored, wall, peakMb } = await site.telerisk("import points points.csv --time-zone Europe/Rome");
  const [{ count }] = (await site.sql("SELECT count(*)::int FROM trips")).rows;
  if (count !== 2_000) throw new Error(`2,000 drives gave ${count} trips.`);
  yield {
    name: "2M GPS points to stored trips",
    unit: "points/s",
    ours: stored / wall,
    peerName: "a set mark",
    peer: 50_000,
    targets: [1, 4],
    peakMb,
  };
}
