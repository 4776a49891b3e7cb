import type { Database } from "../../store/store.js";
import type { VehicleSpan } from "../trip-table.js";
import { widened } from "../trip.js";
import { distinctEvents, SAME_MANOEUVRE_MS } from "./distinct-events.js";
import { loadEvents } from "./event-table.js";
import type { StoredEvent } from "./event.js";

export interface TripSpan extends VehicleSpan {
  fromPoints: boolean;
}

/** Each trip's events in order. One that was detected belongs to the trip from points, and not to a summary beside it. */
export async function eventsOfTrips(database: Database, trips: readonly TripSpan[]): Promise<StoredEvent[][]> {
  const nearby = await loadEvents(
    database,
    trips.map((trip) => widened(trip, SAME_MANOEUVRE_MS)),
  );
  return trips.map(({ from, to, fromPoints }, index) =>
    distinctEvents(nearby[index])
      .filter(({ at, detected }) => from <= at && at <= to && (fromPoints || !detected))
      .map((event) => (event.detected ? event : completed(event, nearby[index]))),
  );
}

/** A device's report, with what it lacks taken from the detection of the same manoeuvre. */
function completed(report: StoredEvent, nearby: readonly StoredEvent[]): StoredEvent {
  const twin = nearby.find(
    ({ at, type, detected }) => detected && type === report.type && Math.abs(at - report.at) <= SAME_MANOEUVRE_MS,
  );
  if (!twin) return report;
  const { latitude, longitude } = report.latitude === null || report.longitude === null ? twin : report;
  return { ...report, latitude, longitude, speedKmh: report.speedKmh ?? twin.speedKmh, peakG: twin.peakG };
}
