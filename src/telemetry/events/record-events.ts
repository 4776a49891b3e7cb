import type { Instant } from "../../common/calendar.js";
import { newer } from "../../common/newer.js";
import { Zone } from "../../common/zone.js";
import type { Vehicle } from "../../fleet/vehicle.js";
import type { Transaction } from "../../store/store.js";
import { allTime } from "../trip.js";
import { changesTo, loadEvents, writeEvents } from "./event-table.js";
import { identityOf, type StoredEvent } from "./event.js";

type Reading = "latitude" | "longitude" | "speedKmh";

/** An event as a device reports it. A reading that is undefined keeps its stored value. */
export type EventReport = Pick<StoredEvent, "at" | "type" | "isWallClock"> & Partial<Pick<StoredEvent, Reading>>;

/** Stores devices' own events for vehicles that are locked. Gives how many were new or changed. */
export async function recordEvents(
  transaction: Transaction,
  arrivals: readonly { vehicle: Vehicle; records: EventReport[] }[],
): Promise<number> {
  const spans = arrivals.map(({ vehicle: { key }, records }) => {
    records.sort((a, b) => a.at - b.at);
    return { key, from: records[0].at, to: records[records.length - 1].at };
  });
  const changes = (await loadEvents(transaction, spans)).map((events, index) => {
    const stored = events.filter(({ detected }) => !detected);
    const wanted = new Map(stored.map((event) => [identityOf(event), event]));
    for (const report of arrivals[index].records) {
      wanted.set(identityOf(report), corrected(wanted.get(identityOf(report)), report));
    }
    return changesTo(spans[index].key, stored, [...wanted.values()]);
  });
  await writeEvents(transaction, changes);
  return changes.reduce((sum, { added }) => sum + added.length, 0);
}

function corrected(old: StoredEvent | undefined, report: EventReport): StoredEvent {
  return {
    at: report.at,
    type: report.type,
    detected: false,
    isWallClock: report.isWallClock,
    latitude: newer(report.latitude, old?.latitude),
    longitude: newer(report.longitude, old?.longitude),
    speedKmh: newer(report.speedKmh, old?.speedKmh),
  };
}

/** Moves the times that came with no offset. Detected events move with their points. */
export async function moveEventsToNewZone(
  transaction: Transaction,
  { key, timeZone }: Vehicle,
  oldZone: string,
): Promise<void> {
  const moved = (instant: Instant): Instant => Zone.named(timeZone).instantOf(Zone.named(oldZone).wallClockAt(instant));
  const [stored] = await loadEvents(transaction, [{ key, ...allTime() }]);
  const reported = stored.filter(({ detected }) => !detected);
  const wanted = reported.map((event) => (event.isWallClock ? { ...event, at: moved(event.at) } : event));
  await writeEvents(transaction, [changesTo(key, reported, wanted)]);
}
