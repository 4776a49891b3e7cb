import { DAY_MS, type Instant } from "../../common/calendar.js";
import type { Vehicle } from "../../fleet/vehicle.js";
import { RoadMap } from "../../roads/road-map.js";
import { instantFrom, timestampFrom } from "../../store/sql.js";
import type { Database, Transaction } from "../../store/store.js";
import { TRIP_FIELDS } from "../trip-table.js";
import type { Trip } from "../trip.js";
import { prepareRecuts, recut } from "./recut.js";

/** Of a device that never stops reporting, this much fits in memory with ease. */
const AT_ONCE_MS = 7 * DAY_MS;

const HAS_POINTS = `start_latitude IS NOT NULL AND EXISTS (
  SELECT FROM point_days WHERE point_days.vehicle_key = trips.vehicle_key
    AND day = (started_at AT TIME ZONE 'UTC')::date AND started_at BETWEEN first_at AND last_at)`;

const IS_OUTDATED = `from_points AND details->>'map' IS DISTINCT FROM $1 AND ${HAS_POINTS}`;

/** A vehicle's trips whose points have been dropped, in order. */
export async function tripsWithoutPoints({ sql }: Database, key: number): Promise<Trip[]> {
  const { rows } = await sql.query<Trip>(
    `SELECT ${TRIP_FIELDS} FROM trips WHERE vehicle_key = $1 AND from_points AND NOT (${HAS_POINTS}) ORDER BY started_at`,
    [key],
  );
  return rows;
}

/** For each of these vehicles' keys that has any, how many trips have yet to be matched to the maps in use. */
export async function countOutdated(database: Database, keys: readonly number[]): Promise<Map<number, number>> {
  const { rows } = await database.sql.query<{ key: number; count: number }>(
    `SELECT key, count FROM unnest($2::int[]) AS vehicle (key), LATERAL (
       SELECT count(*)::int FROM trips WHERE vehicle_key = key AND ${IS_OUTDATED}
         AND EXISTS (SELECT FROM point_days WHERE vehicle_key = key)
     ) AS outdated WHERE count > 0`,
    [(await RoadMap.current(database)).edition, keys],
  );
  return new Map(rows.map(({ key, count }) => [key, count]));
}

/** Matches some days of a locked vehicle's outdated trips from after an instant. Gives how far it came, or null if done. */
export async function rematchSome(transaction: Transaction, vehicle: Vehicle, after: Instant): Promise<Instant | null> {
  const { rows } = await transaction.sql.query<{ from: Instant }>(
    `SELECT ${instantFrom("started_at")} AS "from" FROM trips
     WHERE vehicle_key = $2 AND started_at > ${timestampFrom("$3::float8")} AND ${IS_OUTDATED} ORDER BY started_at LIMIT 1`,
    [(await RoadMap.held(transaction)).edition, vehicle.key, after],
  );
  if (rows.length === 0) return null;
  const span = { from: rows[0].from, to: rows[0].from + AT_ONCE_MS };
  await recut(transaction, await prepareRecuts(transaction, [{ vehicle, span }]));
  return span.to;
}
