import { DAY_MS, utcDayOf, type Day, type Instant } from "../../common/calendar.js";
import { chunksOf, groupBy } from "../../common/collections.js";
import { BinaryCopy } from "../../store/binary-copy.js";
import { columnsOf, dateFrom, dayFrom, instantFrom } from "../../store/sql.js";
import type { Database, Transaction } from "../../store/store.js";
import type { VehicleSpan } from "../trip-table.js";
import type { Span } from "../trip.js";
import type { Point } from "./point.js";

// A point is packed as milliseconds into its UTC day, latitude and longitude in ten-millionths of a degree, speed and
// heading in thousandths or -1 for none (32-bit integers, little-endian), then a byte that is 1 for a wall-clock time.
const POINT_BYTES = 21;
const PER_DEGREE = 1e7;
const PER_UNIT = 1e3;

/** Values as they come back from the store, so that a repeated point compares equal to its stored self. */
export const storedDegrees = (degrees: number): number => Math.round(degrees * PER_DEGREE) / PER_DEGREE;
export const storedReading = (value: number): number => Math.round(value * PER_UNIT) / PER_UNIT;

interface PackedDay {
  day: Day;
  bytes: Buffer;
}
const PACKED_DAY = `${dayFrom("day")} AS day, points AS bytes`;

async function selectDays<Row>(
  { sql }: Database,
  spans: readonly VehicleSpan[],
  fields: string,
  condition = "true",
): Promise<(Row & { key: number })[]> {
  if (spans.length === 0) return [];
  const { rows } = await sql.query<Row & { key: number }>(
    `SELECT key, days.* FROM unnest($1::int[], $2::int[], $3::int[]) AS span (key, low, high), LATERAL (
       SELECT ${fields} FROM point_days
       WHERE vehicle_key = key AND day BETWEEN ${dateFrom("low")} AND ${dateFrom("high")} AND ${condition}
       ORDER BY point_days.day
     ) AS days`,
    [spans.map(({ key }) => key), spans.map(({ from }) => utcDayOf(from)), spans.map(({ to }) => utcDayOf(to))],
  );
  return rows;
}

/** For each vehicle's key, in order, the points of every UTC day that its span touches. */
export async function loadPoints(database: Database, spans: readonly VehicleSpan[]): Promise<Map<number, Point[]>> {
  const points = new Map(spans.map(({ key }): [number, Point[]] => [key, []]));
  for (const row of await selectDays<PackedDay>(database, spans, PACKED_DAY)) unpack(row, points.get(row.key)!);
  return points;
}

/** A vehicle's points within a span, in order. */
export async function loadPointsWithin(database: Database, span: VehicleSpan): Promise<Point[]> {
  const points: Point[] = [];
  for (const row of await selectDays<PackedDay>(database, [span], PACKED_DAY)) unpack(row, points, span);
  return points;
}

/** For each vehicle's key, the times of the first and last point of each UTC day, which fall on all its local days. */
export async function loadPointTimes(
  database: Database,
  spans: readonly VehicleSpan[],
): Promise<Map<number, Instant[]>> {
  const times = new Map<number, Instant[]>();
  const fields = `${instantFrom("first_at")} AS first, ${instantFrom("last_at")} AS last`;
  const days = await selectDays<{ first: Instant; last: Instant }>(database, spans, fields, "NOT is_misdated");
  for (const { key, first, last } of days) {
    if (!times.get(key)?.push(first, last)) times.set(key, [first, last]);
  }
  return times;
}

export interface DayCount {
  day: Day;
  count: number;
}

/** For each vehicle's key, how many points it has on each UTC day that its span touches. */
export async function countPoints(database: Database, spans: readonly VehicleSpan[]): Promise<Map<number, DayCount[]>> {
  const fields = `${dayFrom("day")} AS day, octet_length(points) / ${POINT_BYTES} AS count`;
  return groupBy(await selectDays<DayCount>(database, spans, fields), ({ key }) => key);
}

/** All that a vehicle has on one UTC day, in order. */
export interface PointDay {
  key: number;
  day: Day;
  points: readonly Point[];
}

export async function writePointDays(transaction: Transaction, days: readonly PointDay[]): Promise<void> {
  await transaction.sql.query(
    `DELETE FROM point_days USING unnest($1::int[], $2::int[]) AS old (key, number)
     WHERE vehicle_key = key AND day = ${dateFrom("number")}`,
    columnsOf(days, "key", "day"),
  );
  const copy = new BinaryCopy("point_days", ["vehicle_key", "day", "first_at", "last_at", "points"]);
  for (const { key, day, points } of days) {
    if (points.length === 0) continue;
    copy
      .row()
      .integer(key)
      .day(day)
      .instant(points[0].at)
      .instant(points[points.length - 1].at)
      .binary(pack(day, points));
  }
  await copy.send(transaction);
}

/** Takes a vehicle's points out, a month at a time, for the caller to store anew. Days whose points were dropped stay. */
export async function* takeOutPoints(transaction: Transaction, key: number): AsyncGenerator<Point[]> {
  // They wait under the negated key, which no vehicle has and no other transaction will see.
  const { rows } = await transaction.sql.query<{ day: Day }>(
    `UPDATE point_days SET vehicle_key = -vehicle_key WHERE vehicle_key = $1 AND octet_length(points) > 0
     RETURNING ${dayFrom("day")} AS day`,
    [key],
  );
  for (const days of chunksOf(
    rows.map(({ day }) => day).sort((a, b) => a - b),
    30,
  )) {
    const span = { key: -key, from: days[0] * DAY_MS, to: days[days.length - 1] * DAY_MS };
    yield (await loadPoints(transaction, [span])).get(-key)!;
  }
  await transaction.sql.query("DELETE FROM point_days WHERE vehicle_key = $1", [-key]);
}

function pack(day: Day, points: readonly Point[]): Uint8Array {
  const view = new DataView(new ArrayBuffer(points.length * POINT_BYTES));
  points.forEach((point, index) => {
    const at = index * POINT_BYTES;
    view.setInt32(at, point.at - day * DAY_MS, true);
    view.setInt32(at + 4, Math.round(point.latitude * PER_DEGREE), true);
    view.setInt32(at + 8, Math.round(point.longitude * PER_DEGREE), true);
    view.setInt32(at + 12, point.speedKmh === null ? -1 : Math.round(point.speedKmh * PER_UNIT), true);
    view.setInt32(at + 16, point.heading === null ? -1 : Math.round(point.heading * PER_UNIT), true);
    view.setUint8(at + 20, Number(point.isWallClock));
  });
  return new Uint8Array(view.buffer);
}

function unpack({ day, bytes }: PackedDay, points: Point[], within?: Span): void {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const reading = (packed: number): number | null => (packed < 0 ? null : packed / PER_UNIT);
  for (let at = 0; at < bytes.length; at += POINT_BYTES) {
    const instant = day * DAY_MS + view.getInt32(at, true);
    if (within && (instant < within.from || instant > within.to)) continue;
    points.push({
      at: instant,
      latitude: view.getInt32(at + 4, true) / PER_DEGREE,
      longitude: view.getInt32(at + 8, true) / PER_DEGREE,
      speedKmh: reading(view.getInt32(at + 12, true)),
      heading: reading(view.getInt32(at + 16, true)),
      isWallClock: view.getUint8(at + 20) === 1,
    });
  }
}
