import { setImmediate } from "node:timers/promises";
import { HOUR_MS, type Day } from "../common/calendar.js";
import { chunksOf, groupBy } from "../common/collections.js";
import { Zone } from "../common/zone.js";
import { raiseDataVersions } from "../fleet/save-vehicles.js";
import type { Vehicle } from "../fleet/vehicle.js";
import type { Transaction } from "../store/store.js";
import { inferStarts } from "../telemetry/days/block-table.js";
import type { Span } from "../telemetry/trip.js";
import { writeDrives } from "./drive-table.js";
import { cutDrives, measureDrive, type Drive } from "./drives.js";
import { enterInDraw } from "./fleet-place.js";
import { hourOf, loadLogs, writeHours, type LogHour } from "./sample-table.js";
import { merge, WIDTH, type Log, type Sample } from "./samples.js";

interface Arrival<Sent extends Sample> {
  vehicle: Vehicle;
  records: Sent[];
}

/** From the first to the last sample that is new or corrected on one of a vehicle's local days. */
interface Change extends Span {
  vehicle: Vehicle;
  day: Day;
}

/** Shown what has arrived for an hour beside what is stored for it, and throws if the two do not go together. */
export type Guard<Sent> = (stored: Log, arrived: Sent[], vehicle: Vehicle) => void;

/** An hour at 10 Hz is nearly 4 MB in memory. */
const HOURS_AT_ONCE = 32;
const DAYS_AT_ONCE = 8;

/** Stores samples for vehicles that are locked, and measures their drives anew. Gives how many were new or changed. */
export async function recordSamples<Sent extends Sample>(
  transaction: Transaction,
  arrivals: readonly Arrival<Sent>[],
  guard?: Guard<Sent>,
): Promise<number> {
  const changes: Change[] = [];
  let count = 0;
  for (const [vehicle, changed] of await storeSamples(transaction, arrivals, guard)) {
    const zone = Zone.named(vehicle.timeZone);
    for (const [day, ofDay] of groupBy(changed, ({ at }) => zone.dayOf(at)))
      changes.push({ vehicle, day, from: ofDay[0].at, to: ofDay[ofDay.length - 1].at });
    count += changed.length;
  }
  if (count === 0) return 0;
  for (const some of chunksOf(changes, DAYS_AT_ONCE)) await measureAgain(transaction, some);

  const vehicles = [...new Set(changes.map(({ vehicle }) => vehicle))];
  await enterInDraw(transaction, vehicles);
  await inferStarts(transaction, vehicles);
  await raiseDataVersions(transaction, vehicles);
  return count;
}

/** Gives each vehicle's samples that were new or changed, in order. */
async function storeSamples<Sent extends Sample>(
  transaction: Transaction,
  arrivals: readonly Arrival<Sent>[],
  guard?: Guard<Sent>,
): Promise<[Vehicle, Sample[]][]> {
  const hours = arrivals.flatMap(({ vehicle, records }) => {
    records.sort((a, b) => a.at - b.at);
    const byHour = groupBy(records, ({ at }) => hourOf(at));
    return [...byHour].map(([from, samples]) => ({ vehicle, samples, key: vehicle.key, from, to: from + HOUR_MS - 1 }));
  });
  const changes = new Map(arrivals.map(({ vehicle }): [Vehicle, Sample[][]] => [vehicle, []]));
  for (const some of chunksOf(hours, HOURS_AT_ONCE)) {
    const stored = await loadLogs(transaction, some);
    const merged: LogHour[] = [];
    for (const [index, { vehicle, samples, key, from }] of some.entries()) {
      guard?.(stored[index], samples, vehicle);
      const { log, changed } = merge(stored[index], samples);
      if (changed.length > 0) merged.push({ key, startsAt: from, log });
      changes.get(vehicle)!.push(changed);
      await setImmediate();
    }
    await writeHours(transaction, merged);
  }
  return [...changes].map(([vehicle, byHour]) => [vehicle, byHour.flat()]);
}

/** A drive is always measured whole, from the store, so it makes no difference how its samples were batched. */
async function measureAgain(transaction: Transaction, changes: readonly Change[]): Promise<void> {
  const days = changes.map(({ vehicle: { key, timeZone }, day }) => {
    const zone = Zone.named(timeZone);
    return { key, from: zone.startOf(day), to: zone.startOf(day + 1) - 1 };
  });
  const logs = await loadLogs(transaction, days);
  const drives: Drive[] = [];
  for (const [index, { vehicle, day, from, to }] of changes.entries()) {
    for (const log of cutDrives(logs[index])) {
      if (log[0] > to || log[log.length - WIDTH] < from) continue;
      drives.push({ key: vehicle.key, day, ...measureDrive(log) });
      await setImmediate();
    }
  }
  await writeDrives(transaction, drives);
}
