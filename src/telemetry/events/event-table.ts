import { raiseDataVersions } from "../../fleet/save-vehicles.js";
import { BinaryCopy } from "../../store/binary-copy.js";
import { columnsOf, instantFrom, timestampFrom } from "../../store/sql.js";
import type { Database, Transaction } from "../../store/store.js";
import type { VehicleSpan } from "../trip-table.js";
import type { Span } from "../trip.js";
import { identityOf, type DrivingEvent, type StoredEvent } from "./event.js";

const COLUMNS = [
  ...["vehicle_key", "occurred_at", "type", "detected", "is_wall_clock"],
  ...["latitude", "longitude", "speed_kmh", "peak_g"],
];

/** For each span, its events in order. */
export async function loadEvents({ sql }: Database, spans: readonly VehicleSpan[]): Promise<StoredEvent[][]> {
  const events = spans.map((): StoredEvent[] => []);
  if (spans.length === 0) return events;
  const { rows } = await sql.query<StoredEvent & { request: number }>(
    `SELECT number::int - 1 AS request, event.*
     FROM unnest($1::int[], $2::float8[], $3::float8[]) WITH ORDINALITY AS span (key, low, high, number), LATERAL (
       SELECT ${instantFrom("occurred_at")} AS at, type, detected, is_wall_clock AS "isWallClock", latitude, longitude,
         speed_kmh AS "speedKmh", peak_g AS "peakG"
       FROM events WHERE vehicle_key = key AND occurred_at BETWEEN ${timestampFrom("low")} AND ${timestampFrom("high")}
       ORDER BY occurred_at, type, detected
     ) AS event`,
    columnsOf(spans, "key", "from", "to"),
  );
  for (const row of rows) events[row.request].push(row);
  return events;
}

export interface EventChanges {
  key: number;
  removed: readonly StoredEvent[];
  added: readonly StoredEvent[];
}

/** For vehicles that are locked. It raises the data version of each that changes. */
export async function writeEvents(transaction: Transaction, changes: readonly EventChanges[]): Promise<void> {
  const changed = changes.filter(({ removed, added }) => removed.length + added.length > 0);
  if (changed.length === 0) return;
  const removed = changed.flatMap(({ key, removed }) =>
    removed.map(({ at, type, detected }) => ({ key, at, type, detected })),
  );
  if (removed.length > 0) {
    await transaction.sql.query(
      `DELETE FROM events USING unnest($1::int[], $2::float8[], $3::event_type[], $4::bool[]) AS old (key, at, kind, found)
       WHERE (vehicle_key, occurred_at, type, detected) = (key, ${timestampFrom("at")}, kind, found)`,
      columnsOf(removed, "key", "at", "type", "detected"),
    );
  }
  const copy = new BinaryCopy("events", COLUMNS);
  for (const { key, added } of changed) {
    for (const { at, type, detected, isWallClock, latitude, longitude, speedKmh, peakG = null } of added) {
      copy.row().integer(key).instant(at).text(type).boolean(detected).boolean(isWallClock);
      copy.float(latitude).float(longitude).float(speedKmh).float(peakG);
    }
  }
  await copy.send(transaction);
  await raiseDataVersions(transaction, changed);
}

/** What turns `stored` into `wanted`, which are from one source. Of two with one time and type, the later is kept. */
export function changesTo(key: number, stored: readonly StoredEvent[], wanted: readonly StoredEvent[]): EventChanges {
  const fresh = new Map(wanted.map((event) => [identityOf(event), event]));
  const removed = stored.filter((old) => {
    const event = fresh.get(identityOf(old));
    return !(event && isSame(old, event) && fresh.delete(identityOf(old)));
  });
  return { key, removed, added: [...fresh.values()] };
}

function isSame(a: StoredEvent, b: StoredEvent): boolean {
  const readings = ["latitude", "longitude", "speedKmh", "peakG", "isWallClock"] as const;
  return readings.every((reading) => (a[reading] ?? null) === (b[reading] ?? null));
}

/** Makes `events`, which lie in `span`, the only detected ones there. The device's own reports stay. */
export async function replaceDetectedEvents(
  transaction: Transaction,
  detections: readonly { key: number; span: Span; events: readonly DrivingEvent[] }[],
): Promise<void> {
  const stored = await loadEvents(
    transaction,
    detections.map(({ key, span }) => ({ ...span, key })),
  );
  await writeEvents(
    transaction,
    detections.map(({ key, events }, index) =>
      changesTo(
        key,
        stored[index].filter(({ detected }) => detected),
        events.map((event) => ({ detected: true, isWallClock: false, ...event, at: Math.round(event.at) })),
      ),
    ),
  );
}
