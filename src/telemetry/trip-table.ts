import { BinaryCopy } from "../store/binary-copy.js";
import { arrayOf, BinaryRows } from "../store/binary-read.js";
import { columnsOf, instantFrom, timestampFrom } from "../store/sql.js";
import type { Database, Transaction } from "../store/store.js";
import { byStart, type Span, type Trip } from "./trip.js";

const COLUMNS = [
  ...["vehicle_key", "started_at", "ended_at", "distance_km", "avg_instant_speed_kmh", "speed_limit_kmh"],
  ...["speeding_count", "start_latitude", "start_longitude", "end_latitude", "end_longitude", "dense_km", "details"],
  ...["road_type", "status", "from_points", "is_wall_clock", "trip_id"],
];

export const TRIP_FIELDS = `
  ${instantFrom("started_at")} AS "startedAt", ${instantFrom("ended_at")} AS "endedAt", distance_km AS "distanceKm",
  avg_instant_speed_kmh AS "avgInstantSpeedKmh", speed_limit_kmh AS "speedLimitKmh", speeding_count AS "speedingCount",
  start_latitude AS "startLatitude", start_longitude AS "startLongitude", end_latitude AS "endLatitude",
  end_longitude AS "endLongitude", road_type AS "roadType", status, from_points AS "fromPoints",
  is_wall_clock AS "isWallClock", trip_id AS "tripId", dense_km AS "denseKm", details`;

export interface VehicleSpan extends Span {
  key: number;
}

/** For each vehicle's key, the trips that start within its span, in order. */
export async function loadTrips(database: Database, spans: readonly VehicleSpan[]): Promise<Map<number, Trip[]>> {
  const trips = new Map<number, Trip[]>();
  if (spans.length === 0) return trips;
  const lists = columnsOf(spans, "key", "from", "to").map((list, index) => arrayOf(list, index ? "float8" : "int"));
  // OFFSET 0 keeps the lateral join a walk of each vehicle's index entries, whatever the statistics say.
  const rows = await BinaryRows.of(
    database,
    `SELECT trip.* FROM unnest(${lists.join()}) AS span (key, low, high), LATERAL (
       SELECT ${COLUMNS.join()} FROM trips
       WHERE vehicle_key = key AND started_at BETWEEN ${timestampFrom("low")} AND ${timestampFrom("high")} OFFSET 0
     ) AS trip`,
  );
  while (rows.next()) {
    const key = rows.integer();
    if (!trips.has(key)) trips.set(key, []);
    trips.get(key)!.push(readTrip(rows));
  }
  for (const ofVehicle of trips.values()) ofVehicle.sort(byStart);
  return trips;
}

/** In the order of `COLUMNS`, after the vehicle. */
function readTrip(rows: BinaryRows): Trip {
  return {
    startedAt: rows.instant(),
    endedAt: rows.instant(),
    distanceKm: rows.float()!,
    avgInstantSpeedKmh: rows.float(),
    speedLimitKmh: rows.float(),
    speedingCount: rows.float(),
    startLatitude: rows.float(),
    startLongitude: rows.float(),
    endLatitude: rows.float(),
    endLongitude: rows.float(),
    denseKm: rows.float(),
    details: JSON.parse(rows.text() ?? "null") as Trip["details"],
    roadType: rows.text() as Trip["roadType"],
    status: rows.text() as Trip["status"],
    fromPoints: rows.boolean(),
    isWallClock: rows.boolean(),
    tripId: rows.text()!,
  };
}

/** For each of the vehicles, in order. */
export async function countTrips({ sql }: Database, keys: readonly number[]): Promise<number[]> {
  const { rows } = await sql.query<{ count: number }>(
    `SELECT (SELECT count(*)::int FROM trips WHERE vehicle_key = key) AS count
     FROM unnest($1::int[]) WITH ORDINALITY AS asked (key, number) ORDER BY number`,
    [keys],
  );
  return rows.map(({ count }) => count);
}

/** For each vehicle's key, the time spanned by its stored trips that have one of the ids. */
export async function spansOfTripIds(
  { sql }: Database,
  ids: readonly { key: number; tripId: string }[],
): Promise<Map<number, Span>> {
  if (ids.length === 0) return new Map();
  const { rows } = await sql.query<VehicleSpan>(
    `SELECT key, ${instantFrom("min(started_at)")} AS "from", ${instantFrom("max(ended_at)")} AS "to"
     FROM unnest($1::int[], $2::text[]) AS wanted (key, id), LATERAL (
       SELECT started_at, ended_at FROM trips WHERE vehicle_key = key AND trip_id = id AND trip_id <> '' OFFSET 0
     ) AS trip GROUP BY key`,
    columnsOf(ids, "key", "tripId"),
  );
  return new Map(rows.map((span) => [span.key, span]));
}

export interface TripChanges {
  key: number;
  removedTrips: Trip[];
  addedTrips: Trip[];
}

export async function writeTrips(transaction: Transaction, changes: readonly TripChanges[]): Promise<void> {
  const removed = changes.flatMap(({ key, removedTrips }) => removedTrips.map((trip) => ({ key, ...trip })));
  if (removed.length > 0) {
    await transaction.sql.query(
      `DELETE FROM trips USING unnest($1::int[], $2::float8[], $3::bool[], $4::text[]) AS old (key, start, points, id)
       WHERE (vehicle_key, started_at, from_points, trip_id) = (key, ${timestampFrom("start")}, points, id)`,
      columnsOf(removed, "key", "startedAt", "fromPoints", "tripId"),
    );
  }
  const copy = new BinaryCopy("trips", COLUMNS);
  for (const { key, addedTrips } of changes) {
    for (const trip of addedTrips) {
      copy.row().integer(key).instant(trip.startedAt).instant(trip.endedAt).float(trip.distanceKm);
      copy.float(trip.avgInstantSpeedKmh).float(trip.speedLimitKmh).float(trip.speedingCount);
      copy.float(trip.startLatitude).float(trip.startLongitude).float(trip.endLatitude).float(trip.endLongitude);
      copy.float(trip.denseKm);
      if (trip.details) copy.text(JSON.stringify(trip.details));
      else copy.float(null);
      copy.text(trip.roadType).text(trip.status).boolean(trip.fromPoints).boolean(trip.isWallClock).text(trip.tripId);
    }
  }
  await copy.send(transaction);
}
