import { HOUR_MS, type Instant } from "../common/calendar.js";
import { sumOf } from "../common/collections.js";
import { BinaryCopy } from "../store/binary-copy.js";
import { columnsOf, instantFrom, timestampFrom } from "../store/sql.js";
import type { Database, Transaction } from "../store/store.js";
import type { VehicleSpan } from "../telemetry/trip-table.js";
import { WIDTH, type Log } from "./samples.js";

// An hour is packed as its `Log` in 32-bit floats, with each time as milliseconds into the hour.

/** All that a vehicle has in one UTC hour. */
export interface LogHour {
  key: number;
  startsAt: Instant;
  log: Log;
}

export const hourOf = (instant: Instant): Instant => Math.floor(instant / HOUR_MS) * HOUR_MS;

/** For each span, the samples in it. */
export async function loadLogs({ sql }: Database, spans: readonly VehicleSpan[]): Promise<Log[]> {
  const { rows } = await sql.query<{ place: number; startsAt: Instant; samples: Buffer }>(
    `SELECT place::int - 1 AS place, ${instantFrom("starts_at")} AS "startsAt", samples
     FROM unnest($1::int[], $2::float8[], $3::float8[]) WITH ORDINALITY AS span (key, low, high, place), LATERAL (
       SELECT starts_at, samples FROM obd_hours
       WHERE vehicle_key = key AND starts_at BETWEEN ${timestampFrom("low")} AND ${timestampFrom("high")} ORDER BY starts_at
     ) AS hours ORDER BY place, starts_at`,
    [spans.map(({ key }) => key), spans.map(({ from }) => hourOf(from)), spans.map(({ to }) => to)],
  );
  return spans.map(({ from, to }, index) => {
    const log = unpack(rows.filter(({ place }) => place === index));
    let [start, end] = [0, log.length];
    while (start < end && log[start] < from) start += WIDTH;
    while (start < end && log[end - WIDTH] > to) end -= WIDTH;
    return log.subarray(start, end);
  });
}

export async function writeHours(transaction: Transaction, hours: readonly LogHour[]): Promise<void> {
  if (hours.length === 0) return;
  await transaction.sql.query(
    `DELETE FROM obd_hours USING unnest($1::int[], $2::float8[]) AS old (key, start)
     WHERE vehicle_key = key AND starts_at = ${timestampFrom("start")}`,
    columnsOf(hours, "key", "startsAt"),
  );
  const copy = new BinaryCopy("obd_hours", ["vehicle_key", "starts_at", "samples"]);
  for (const hour of hours) copy.row().integer(hour.key).instant(hour.startsAt).binary(pack(hour));
  await copy.send(transaction);
}

/** Takes all of a vehicle's samples out of the store, an hour at a time, while the caller may store them anew. */
export async function* takeOutLogs(transaction: Transaction, key: number): AsyncGenerator<Log> {
  // They wait under the negated key, which no vehicle has and no other transaction will see.
  const { rows } = await transaction.sql.query<{ from: Instant }>(
    `UPDATE obd_hours SET vehicle_key = -vehicle_key WHERE vehicle_key = $1 RETURNING ${instantFrom("starts_at")} AS from`,
    [key],
  );
  for (const { from } of rows.sort((a, b) => a.from - b.from))
    yield* await loadLogs(transaction, [{ key: -key, from, to: from + HOUR_MS - 1 }]);
  await transaction.sql.query("DELETE FROM obd_hours WHERE vehicle_key = $1", [-key]);
}

function pack({ startsAt, log }: LogHour): Uint8Array {
  const packed = new Float32Array(log);
  for (let row = 0; row < log.length; row += WIDTH) packed[row] = log[row] - startsAt;
  return new Uint8Array(packed.buffer);
}

function unpack(hours: readonly { startsAt: Instant; samples: Buffer }[]): Log {
  const log = new Float64Array(sumOf(hours, ({ samples }) => samples.length) / Float32Array.BYTES_PER_ELEMENT);
  let row = 0;
  for (const { startsAt, samples } of hours) {
    // Copied, since a Buffer need not start on a float's boundary.
    const packed = new Float32Array(new Uint8Array(samples).buffer);
    log.set(packed, row);
    for (const end = row + packed.length; row < end; row += WIDTH) log[row] += startsAt;
  }
  return log;
}
