import type { Day, DayRange } from "../../common/calendar.js";
import { Zone } from "../../common/zone.js";
import { endOf, enrolmentOn, type Vehicle } from "../../fleet/vehicle.js";
import { LONGEST_TRIP_MS, type Trip } from "../trip.js";
import { BLOCK_DAYS, firstDayOfBlock, type DayBlock } from "./cells.js";
import { Sheet } from "./sheet.js";

/** All that a vehicle's aggregates on some days come from. */
export interface Sources {
  /** In order, with every trip that reaches into the days. */
  trips: readonly Trip[];
  /** Local days with a GPS point. */
  pointDays: ReadonlySet<Day>;
}

export interface BlockChanges {
  removedBlocks: DayBlock[];
  addedBlocks: DayBlock[];
}

const sheet = new Sheet();

/** Works out the aggregates of `days` afresh, and gives the blocks that then differ from the stored ones. */
export function rebuildBlocks(
  vehicle: Vehicle,
  days: DayRange,
  sources: Sources,
  stored: readonly DayBlock[],
): BlockChanges {
  const { trips, pointDays } = sources;
  const zone = Zone.named(vehicle.timeZone);
  const storedByDay = new Map(stored.map((block) => [block.firstDay, block]));
  const changes: BlockChanges = { removedBlocks: [], addedBlocks: [] };
  let firstTrip = 0;

  // A rebuild of all time need not visit the decades before the first record.
  let earliest = Math.min(
    stored.at(0)?.firstDay ?? Infinity,
    trips.length > 0 ? zone.dayOf(trips[0].startedAt) - 1 : Infinity,
  );
  for (const day of pointDays) earliest = Math.min(earliest, day);

  for (let firstDay = firstDayOfBlock(Math.max(days.from, earliest)); firstDay < days.until; firstDay += BLOCK_DAYS) {
    const rebuilt = { from: Math.max(firstDay, days.from), until: Math.min(firstDay + BLOCK_DAYS, days.until) };
    const [start, end] = [zone.startOf(rebuilt.from), zone.startOf(rebuilt.until)];
    const old = storedByDay.get(firstDay);
    sheet.open(firstDay, old, rebuilt);

    while (firstTrip < trips.length && trips[firstTrip].startedAt < start - LONGEST_TRIP_MS) firstTrip++;
    for (let index = firstTrip; index < trips.length && trips[index].startedAt < end; index++) {
      const trip = trips[index];
      if (trip.endedAt < start || trip.status === "withdrawn") continue;
      // A trip belongs to the holder who started it: what runs past a change of owner is not the new one's driving.
      const enrolment = enrolmentOn(vehicle, zone.dayOf(trip.startedAt));
      if (enrolment) sheet.addTrip(trip, zone, rebuilt.from, Math.min(rebuilt.until, endOf(enrolment)));
    }
    for (let day = rebuilt.from; pointDays.size > 0 && day < rebuilt.until; day++) {
      if (pointDays.has(day) && enrolmentOn(vehicle, day)) sheet.addSignal(day);
    }

    const block = sheet.close();
    if (old && block?.signals === old.signals && block.cells.equals(old.cells)) continue;
    if (old) changes.removedBlocks.push(old);
    if (block) changes.addedBlocks.push(block);
  }
  return changes;
}
