import type { DayRange } from "../common/calendar.js";
import { groupBy } from "../common/collections.js";
import { Zone } from "../common/zone.js";
import { raiseDataVersions } from "../fleet/save-vehicles.js";
import type { Vehicle } from "../fleet/vehicle.js";
import type { Transaction } from "../store/store.js";
import { inferStarts, loadBlocks, writeBlocks } from "./days/block-table.js";
import { rebuildBlocks, type BlockChanges } from "./days/rebuild-blocks.js";
import { loadPointTimes } from "./points/point-table.js";
import { settleTrips } from "./settle-trips.js";
import { loadTrips, writeTrips, type TripChanges } from "./trip-table.js";
import { byStart, LONGEST_TRIP_MS, type Span, type Trip } from "./trip.js";

/** Something that has changed for one vehicle, which must be locked. */
export interface Revision {
  vehicle: Vehicle;
  /** Holds every trip, old and new, and every point and exclusion that the change touches. */
  span: Span;
  /** Given the stored trips in and around the span, what they should be. Unchanged ones stay the same objects. */
  edit?: (stored: readonly Trip[]) => Trip[];
}

export type Changes = TripChanges & BlockChanges & { vehicle: Vehicle };

/** The one way in which trips and daily aggregates change, so that they always change together. */
export async function revise(transaction: Transaction, revisions: readonly Revision[]): Promise<void> {
  const changes = await findChanges(transaction, revisions);
  await writeTrips(transaction, changes);
  await writeBlocks(transaction, changes);
  const vehicles = changes.map(({ vehicle }) => vehicle);
  await inferStarts(transaction, vehicles);
  await raiseDataVersions(transaction, vehicles);
}

/** What `revise` would write, for those vehicles where that is anything. */
export async function findChanges(transaction: Transaction, revisions: readonly Revision[]): Promise<Changes[]> {
  const reaches = revisions.map(reachOf);
  const withData = reaches.filter((_, index) => revisions[index].vehicle.dataVersion > 0);
  const storedTrips = await loadTrips(
    transaction,
    withData.map(({ key, sources }) => ({ key, ...sources })),
  );
  const storedBlocks = await loadBlocks(
    transaction,
    withData.map(({ key, days }) => ({ key, ...days })),
  );
  const blocksByKey = new Map(withData.map(({ key }, index) => [key, storedBlocks[index]]));
  const pointTimes = await loadPointTimes(
    transaction,
    reaches.map(({ key, sources }) => ({ key, ...sources })),
  );
  const exclusions = await grantedExclusions(
    transaction,
    withData.map(({ key }) => key),
  );

  return revisions.flatMap(({ vehicle, edit }, index) => {
    const { key, zone, settled, days } = reaches[index];
    const stored = storedTrips.get(key) ?? [];
    const trips = edit ? edit(stored).sort(byStart) : [...stored];
    settleTrips(trips, zone, settled, exclusions.get(key) ?? []);
    const pointDays = new Set(pointTimes.get(key)?.map((instant) => zone.dayOf(instant)));
    const blocks = rebuildBlocks(vehicle, days, { trips, pointDays }, blocksByKey.get(key) ?? []);
    const lists = { removedTrips: without(stored, trips), addedTrips: without(trips, stored), ...blocks };
    return Object.values(lists).some((list) => list.length > 0) ? [{ vehicle, key, ...lists }] : [];
  });
}

interface Reach {
  key: number;
  zone: Zone;
  /** Trips that start in here may change status. */
  settled: Span;
  /** The days that those trips drive on. */
  days: DayRange;
  /** Trips that start in here may add to those days. */
  sources: Span;
}

function reachOf({ vehicle, span }: Revision): Reach {
  const zone = Zone.named(vehicle.timeZone);
  const from = zone.dayOf(span.from);
  const settled = { from: zone.startOf(from), to: zone.startOf(zone.dayOf(span.to) + 1) - 1 };
  const days = { from, until: zone.dayOf(settled.to + LONGEST_TRIP_MS) + 1 };
  const sources = { from: settled.from - LONGEST_TRIP_MS, to: zone.startOf(days.until) };
  return { key: vehicle.key, zone, settled, days, sources };
}

async function grantedExclusions({ prisma }: Transaction, keys: number[]): Promise<Map<number, Span[]>> {
  if (keys.length === 0) return new Map();
  const rows = await prisma.exclusion.findMany({ where: { vehicleKey: { in: keys }, status: "granted" } });
  const spans = rows.map(({ vehicleKey, startsAt, endsAt }) => ({ vehicleKey, from: +startsAt, to: +endsAt }));
  return groupBy(spans, ({ vehicleKey }) => vehicleKey);
}

function without(trips: readonly Trip[], others: readonly Trip[]): Trip[] {
  const unwanted = new Set(trips.length > 0 ? others : []);
  return trips.filter((trip) => !unwanted.has(trip));
}
