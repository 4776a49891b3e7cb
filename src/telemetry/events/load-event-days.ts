import { DAY_MS } from "../../common/calendar.js";
import { Zone } from "../../common/zone.js";
import { instantAt } from "../../store/binary-read.js";
import { timestampFrom } from "../../store/sql.js";
import type { Database } from "../../store/store.js";
import type { VehicleDays } from "../days/block-table.js";
import { LONGEST_TRIP_MS } from "../trip.js";
import type { Occurrence } from "./distinct-events.js";
import { EventDays, type TripOutline } from "./event-days.js";
import { EVENT_TYPES } from "./event.js";

/** Covers any zone's offset, and a trip that reaches into the days or out of them. */
const REACH_MS = DAY_MS + LONGEST_TRIP_MS;
const TRIP_BYTES = 42;
const EVENT_BYTES = 11;

// A vehicle has thousands of trips and events. As rows they would take longer to parse than to find, so Postgres
// joins each list into one value.
const QUERY = `
  SELECT (SELECT time_zone FROM vehicles WHERE vehicles.key = span.key) AS zone,
    (SELECT string_agg(packed, '') FROM (
      SELECT timestamptz_send(started_at) || timestamptz_send(ended_at) || float8send(distance_km)
        || float8send(coalesce(dense_km, -1)) || float8send(coalesce(speeding_count, -1))
        || boolsend(from_points) || boolsend(status = 'counted') AS packed
      FROM trips WHERE vehicle_key = key AND started_at BETWEEN low AND high ORDER BY started_at
    ) AS listed) AS trips,
    (SELECT string_agg(packed, '') FROM (
      SELECT timestamptz_send(occurred_at) || int2send(array_position($4::event_type[], type)::int2)
        || boolsend(detected) AS packed
      FROM events WHERE vehicle_key = key AND occurred_at BETWEEN low AND high ORDER BY occurred_at
    ) AS listed) AS events
  FROM (
    SELECT key, ${timestampFrom("first")} AS low, ${timestampFrom("last")} AS high, number
    FROM unnest($1::int[], $2::float8[], $3::float8[]) WITH ORDINALITY AS asked (key, first, last, number) OFFSET 0
  ) AS span ORDER BY number`;

export async function loadEventDays(
  { sql }: Pick<Database, "sql">,
  requests: readonly VehicleDays[],
): Promise<EventDays[]> {
  if (requests.length === 0) return [];
  const { rows } = await sql.query<{ zone: string | null; trips: Buffer | null; events: Buffer | null }>({
    name: "event-days",
    text: QUERY,
    values: [
      requests.map(({ key }) => key),
      requests.map(({ from }) => from * DAY_MS - REACH_MS),
      requests.map(({ until }) => until * DAY_MS + REACH_MS),
      EVENT_TYPES,
    ],
  });
  return rows.map(
    ({ zone, trips, events }, index) =>
      new EventDays(
        requests[index],
        Zone.named(zone ?? "UTC"),
        unpack(trips, TRIP_BYTES, readTrip),
        unpack(events, EVENT_BYTES, readEvent),
      ),
  );
}

/** Whether any vehicle has a harsh event. */
export async function hasHarshEvents({ sql }: Pick<Database, "sql">): Promise<boolean> {
  return (await sql.query("SELECT FROM events WHERE type <> 'speeding' LIMIT 1")).rows.length > 0;
}

function unpack<Item>(bytes: Buffer | null, size: number, read: (view: DataView, at: number) => Item): Item[] {
  const items: Item[] = [];
  if (!bytes) return items;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = 0; at < bytes.length; at += size) items.push(read(view, at));
  return items;
}

function readTrip(view: DataView, at: number): TripOutline {
  return {
    startedAt: instantAt(view, at),
    endedAt: instantAt(view, at + 8),
    distanceKm: view.getFloat64(at + 16),
    denseKm: nullIfNegative(view.getFloat64(at + 24)),
    speedingCount: nullIfNegative(view.getFloat64(at + 32)),
    fromPoints: view.getUint8(at + 40) === 1,
    counts: view.getUint8(at + 41) === 1,
  };
}

function readEvent(view: DataView, at: number): Occurrence {
  const type = EVENT_TYPES[view.getInt16(at + 8) - 1];
  return { at: instantAt(view, at), type, detected: view.getUint8(at + 10) === 1 };
}

const nullIfNegative = (value: number): number | null => (value < 0 ? null : value);
