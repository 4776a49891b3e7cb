import type { Instant } from "../../common/calendar.js";
import { sumOf } from "../../common/collections.js";
import { newer } from "../../common/newer.js";
import { Zone } from "../../common/zone.js";
import type { Vehicle } from "../../fleet/vehicle.js";
import type { Transaction } from "../../store/store.js";
import { inGroups } from "../groups.js";
import { allTime } from "../trip.js";
import { changesTo, loadEvents, writeEvents, type EventChanges } from "./event-table.js";
import { identityOf, type StoredEvent } from "./event.js";

type Reading = "latitude" | "longitude" | "speedKmh";

/** An event as a device reports it. A reading that is undefined keeps its stored value. */
export type EventReport = Pick<StoredEvent, "at" | "type" | "isWallClock"> & Partial<Pick<StoredEvent, Reading>>;

/** Stores devices' own events for vehicles that are locked. Gives how many were new or changed. */
export async function recordEvents(
  transaction: Transaction,
  arrivals: readonly { vehicle: Vehicle; records: EventReport[] }[],
): Promise<number> {
  const spanned = arrivals.map(({ vehicle, records }) => {
    records.sort((a, b) => a.at - b.at);
    return { vehicle, records, span: { from: records[0].at, to: records[records.length - 1].at } };
  });
  let changed = 0;
  for (const group of inGroups(spanned)) {
    const stored = await loadEvents(
      transaction,
      group.map(({ vehicle: { key }, span }) => ({ key, ...span })),
    );
    const changes = group.map(({ vehicle, records }, index) => merge(vehicle.key, stored[index], records));
    await writeEvents(transaction, changes);
    changed += sumOf(changes, ({ added }) => added.length);
  }
  return changed;
}

function merge(key: number, stored: readonly StoredEvent[], reports: readonly EventReport[]): EventChanges {
  const reported = stored.filter(({ detected }) => !detected);
  const wanted = new Map(reported.map((event) => [identityOf(event), event]));
  for (const report of reports) wanted.set(identityOf(report), corrected(wanted.get(identityOf(report)), report));
  return changesTo(key, reported, [...wanted.values()]);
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
