import { dateOf, type Day } from "../../common/calendar.js";
import { UserError } from "../../common/errors.js";
import { silently, type Progress } from "../../common/progress.js";
import { auditChange } from "../../fleet/audit.js";
import { everyVehicle, lockVehicles } from "../../fleet/find-vehicles.js";
import type { Store, Transaction } from "../../store/store.js";
import { readRetention, saveRetentionDays, type Retention } from "../../telemetry/retention.js";

const [FEWEST_DAYS, MOST_DAYS] = [7, 36_500];
/** A corrected time zone moves records by up to a day, perhaps to before where the last run stopped. */
const OVERLAP_DAYS = 2;
const VEHICLES_AT_ONCE = 200;

/** Sets the period, or with null ends it, and drops what is now too old. */
export async function setRetention(
  store: Store,
  days: number | null,
  by: string,
  progress?: Progress,
): Promise<Retention> {
  if (days !== null && !(days >= FEWEST_DAYS && days <= MOST_DAYS))
    throw new UserError(`Positions cannot be kept for ${days} days; give from ${FEWEST_DAYS} to ${MOST_DAYS}.`);
  await store.transaction(async (transaction) => {
    await saveRetentionDays(transaction, days);
    await auditChange(transaction, by, "retention_changed", days ?? "for good");
  });
  return dropOldPositions(store, progress);
}

/** Safe to repeat, to run side by side and to kill. No sum changes, so neither does a score. */
export async function dropOldPositions(store: Store, progress: Progress = silently): Promise<Retention> {
  const retention = await readRetention(store);
  const { keptFrom, droppedBefore } = retention;
  if (keptFrom === null || keptFrom <= (droppedBefore ?? -Infinity)) return retention;

  const total = await store.prisma.vehicle.count();
  let done = 0;
  for await (const batch of everyVehicle(store, VEHICLES_AT_ONCE)) {
    await store.transaction(async (transaction) => {
      const vehicles = await lockVehicles(
        transaction,
        batch.map(({ id }) => id),
      );
      const keys = [...vehicles.values()].map(({ key }) => key);
      await dropBetween(transaction, keys, (droppedBefore ?? 0) - OVERLAP_DAYS, keptFrom);
    });
    progress("Dropping old positions", (done += batch.length), total);
  }
  await store.sql.query(
    "UPDATE retention SET kept_from = greatest(kept_from, $1), dropped_before = greatest(dropped_before, $1)",
    [dateOf(keptFrom).toISOString()],
  );
  return readRetention(store);
}

async function dropBetween({ sql }: Transaction, keys: number[], from: Day, until: Day): Promise<void> {
  const within = (time: string): string =>
    `vehicle_key = ANY($1) AND ${time} >= $2::timestamptz AND ${time} < $3::timestamptz`;
  for (const statement of [
    // The row stays, since its times show that the device was working on a day with no trip.
    `UPDATE point_days SET points = '' WHERE ${within("day")} AND octet_length(points) > 0`,
    `UPDATE trips SET start_latitude = NULL, start_longitude = NULL, end_latitude = NULL, end_longitude = NULL
     WHERE ${within("started_at")} AND num_nonnulls(start_latitude, start_longitude, end_latitude, end_longitude) > 0`,
    `UPDATE events SET latitude = NULL, longitude = NULL WHERE ${within("occurred_at")} AND num_nonnulls(latitude, longitude) > 0`,
    `DELETE FROM obd_hours WHERE ${within("starts_at")}`,
  ]) {
    await sql.query(statement, [keys, dateOf(from).toISOString(), dateOf(until).toISOString()]);
  }
}
