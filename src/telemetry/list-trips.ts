import type { Day } from "../common/calendar.js";
import { Zone } from "../common/zone.js";
import { instantFrom, timestampFrom } from "../store/sql.js";
import type { Database } from "../store/store.js";
import { TRIP_FIELDS } from "./trip-table.js";
import type { Span, Trip, TripStatus } from "./trip.js";

export interface TripFilter extends Span {
  key: number;
  statuses: readonly TripStatus[];
}

/** A trip's place in the order of a vehicle's trips. */
export type TripPlace = Pick<Trip, "startedAt" | "fromPoints" | "tripId">;

const MATCHING = `FROM trips WHERE vehicle_key = $1 AND status = ANY($2::trip_status[])
  AND started_at BETWEEN ${timestampFrom("$3::float8")} AND ${timestampFrom("$4::float8")}`;

/** Newest first. */
export async function listTrips(
  { sql }: Database,
  filter: TripFilter,
  count: number,
  after?: TripPlace,
): Promise<Trip[]> {
  const { startedAt = filter.to + 1, fromPoints = false, tripId = "" } = after ?? {};
  const { rows } = await sql.query<Trip>(
    `SELECT ${TRIP_FIELDS} ${MATCHING} AND (started_at, from_points, trip_id) < (${timestampFrom("$5::float8")}, $6, $7)
     ORDER BY started_at DESC, from_points DESC, trip_id DESC LIMIT $8`,
    [filter.key, filter.statuses, filter.from, filter.to, startedAt, fromPoints, tripId, count],
  );
  return rows;
}

export async function countTrips({ sql }: Database, { key, statuses, from, to }: TripFilter): Promise<number> {
  const { rows } = await sql.query<{ count: number }>(`SELECT count(*)::int ${MATCHING}`, [key, statuses, from, to]);
  return rows[0].count;
}

/** The local day after the newest trip that counts, in the whole book. Null if there is none. */
export async function dayAfterNewestTrip({ sql }: Database): Promise<Day | null> {
  const { rows } = await sql.query<{ timeZone: string; startedAt: number }>(
    `SELECT time_zone AS "timeZone", ${instantFrom("max(started_at)")} AS "startedAt" FROM vehicles, LATERAL (
       SELECT started_at FROM trips WHERE vehicle_key = key AND status = 'counted' ORDER BY started_at DESC LIMIT 1
     ) AS newest GROUP BY time_zone`,
  );
  const days = rows.map(({ timeZone, startedAt }) => Zone.named(timeZone).dayOf(startedAt));
  return days.length > 0 ? Math.max(...days) + 1 : null;
}
