import { dateOf, utcDayOf } from "../common/calendar.js";
import { columnsOf, dateFrom, instantFrom, timestampFrom } from "../store/sql.js";
import type { Database, Transaction } from "../store/store.js";
import type { VehicleDays } from "../telemetry/days/block-table.js";
import type { VehicleSpan } from "../telemetry/trip-table.js";
import type { Drive, Sums } from "./drives.js";

export interface Totals extends Sums {
  drives: number;
  /** The mean over the drives that have one, weighted by their time. */
  separation: number | null;
}

/** The drives that count for `asked (key, low, high)`. As with a trip, an exclusion leaves one out by its middle. */
const COUNTED_DRIVES = `obd_drives AS drive
  WHERE vehicle_key = key AND day >= ${dateFrom("low")} AND day < ${dateFrom("high")}
    AND urban_seconds + highway_seconds > 0 AND NOT EXISTS (
      SELECT FROM exclusions WHERE exclusions.vehicle_key = key AND status = 'granted'
        AND started_at + (ended_at - started_at) / 2 BETWEEN starts_at AND ends_at)`;

/** Replaces the stored drives that these overlap, which they have grown from. */
export async function writeDrives({ sql, prisma }: Transaction, drives: readonly Drive[]): Promise<void> {
  if (drives.length === 0) return;
  await sql.query(
    `DELETE FROM obd_drives USING unnest($1::int[], $2::float8[], $3::float8[]) AS new (key, low, high)
     WHERE vehicle_key = key AND ended_at >= ${timestampFrom("low")}
       AND started_at BETWEEN ${timestampFrom("low")} - interval '2 days' AND ${timestampFrom("high")}`,
    columnsOf(drives, "key", "startedAt", "endedAt"),
  );
  await prisma.obdDrive.createMany({
    data: drives.map(({ key, day, startedAt, endedAt, ...figures }) => ({
      vehicleKey: key,
      day: dateOf(day),
      startedAt: new Date(startedAt),
      endedAt: new Date(endedAt),
      ...figures,
    })),
    skipDuplicates: true,
  });
}

/** Deletes a vehicle's drives, and gives those that cannot be measured again, as their samples have been dropped. */
export async function takeOutDrives({ sql, prisma }: Transaction, key: number): Promise<Drive[]> {
  await sql.query(
    `DELETE FROM obd_drives WHERE vehicle_key = $1 AND EXISTS (
       SELECT FROM obd_hours WHERE vehicle_key = $1 AND starts_at = date_trunc('hour', started_at, 'UTC'))`,
    [key],
  );
  const rest = await prisma.obdDrive.findMany({ where: { vehicleKey: key } });
  await prisma.obdDrive.deleteMany({ where: { vehicleKey: key } });
  return rest.map(({ vehicleKey, day, startedAt, endedAt, ...figures }) => ({
    key: vehicleKey,
    day: utcDayOf(day),
    startedAt: +startedAt,
    endedAt: +endedAt,
    ...figures,
  }));
}

/** For each vehicle, the totals of the drives that count on those days. Both ends must be finite. */
export async function loadTotals({ sql }: Database, asked: readonly VehicleDays[]): Promise<Totals[]> {
  if (asked.length === 0) return [];
  const sums = ["urban", "highway"].flatMap((road) =>
    ["Seconds", "Sum", "Squares"].map((sum) => `coalesce(sum(${road}_${sum}), 0)::float8 AS "${road}${sum}"`),
  );
  const { rows } = await sql.query<Totals>(
    `SELECT totals.* FROM unnest($1::int[], $2::int[], $3::int[]) WITH ORDINALITY AS asked (key, low, high, place), LATERAL (
       SELECT count(*)::int AS drives, ${sums.join(", ")}, sum(separation * (urban_seconds + highway_seconds))
         / sum(urban_seconds + highway_seconds) FILTER (WHERE separation IS NOT NULL) AS separation
       FROM ${COUNTED_DRIVES}
     ) AS totals ORDER BY place`,
    columnsOf(asked, "key", "from", "until"),
  );
  return rows;
}

/** The spans of the newest drives that count on those days. */
export async function newestDrives({ sql }: Database, days: VehicleDays, count: number): Promise<VehicleSpan[]> {
  const { rows } = await sql.query<VehicleSpan>(
    `SELECT key, newest.* FROM (VALUES ($1::int, $2::int, $3::int)) AS asked (key, low, high), LATERAL (
       SELECT ${instantFrom("started_at")} AS from, ${instantFrom("ended_at")} AS to
       FROM ${COUNTED_DRIVES} ORDER BY started_at DESC LIMIT $4
     ) AS newest`,
    [days.key, days.from, days.until, count],
  );
  return rows;
}
