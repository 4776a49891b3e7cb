import type { Instant } from "../common/calendar.js";
import { Zone } from "../common/zone.js";
import type { Vehicle } from "../fleet/vehicle.js";
import type { Transaction } from "../store/store.js";
import { takeOutDrives, writeDrives } from "./drive-table.js";
import { recordSamples } from "./record-samples.js";
import { takeOutLogs } from "./sample-table.js";
import { samplesOf } from "./samples.js";

/** Leaves a locked vehicle's OBD logs as if its zone had been right from the start: times with no offset move. */
export async function moveLogsToNewZone(transaction: Transaction, vehicle: Vehicle, oldZone: string): Promise<void> {
  const [before, after] = [Zone.named(oldZone), Zone.named(vehicle.timeZone)];
  const moved = (instant: Instant, isWallClock: boolean): Instant =>
    isWallClock ? after.instantOf(before.wallClockAt(instant)) : instant;

  const withoutSamples = (await takeOutDrives(transaction, vehicle.key)).map((drive) => {
    const startedAt = moved(drive.startedAt, drive.isWallClock);
    return { ...drive, startedAt, endedAt: startedAt + drive.endedAt - drive.startedAt, day: after.dayOf(startedAt) };
  });
  await writeDrives(transaction, withoutSamples);
  for await (const log of takeOutLogs(transaction, vehicle.key)) {
    const records = samplesOf(log);
    for (const sample of records) sample.at = moved(sample.at, sample.isWallClock);
    await recordSamples(transaction, [{ vehicle, records }]);
  }
}
