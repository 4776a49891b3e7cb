import pg from "pg";
import { formatDay } from "../../common/calendar.js";
import { Problem, ProblemCode } from "../../common/problem.js";
import { Zone } from "../../common/zone.js";
import { auditChange } from "../../fleet/audit.js";
import { lockVehicles } from "../../fleet/find-vehicles.js";
import { endOf, type Vehicle } from "../../fleet/vehicle.js";
import { NO_SUCH_VEHICLE } from "../../pricing/quotes/issue-quotes.js";
import { findQuotes } from "../../pricing/quotes/quote.js";
import type { Database, Store, Transaction } from "../../store/store.js";

/** Read from the catalogue, so that a table which is added later cannot be forgotten. */
export async function tablesOfVehicles({ sql }: Database): Promise<string[]> {
  const { rows } = await sql.query<{ name: string }>(
    `SELECT relname AS name FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid
     WHERE attname = 'vehicle_key' AND relkind IN ('r', 'p') AND NOT relispartition
       AND relnamespace = (SELECT relnamespace FROM pg_class WHERE oid = 'vehicles'::regclass) ORDER BY relname`,
  );
  return rows.map(({ name }) => name);
}

/** Deletes all that is known of a vehicle and its holders. Its quotes keep their amounts and dates, unlinked. */
export function eraseVehicle(store: Store, id: string, by: string): Promise<{ erasedAt: Date } | Problem> {
  return store.transaction(async (transaction) => {
    const vehicle = (await lockVehicles(transaction, [id])).get(id);
    if (!vehicle) return NO_SUCH_VEHICLE;
    // The usual lock lets in readers who write a row about the vehicle, such as a quote or an entry in the audit log.
    await transaction.sql.query("SELECT FROM vehicles WHERE key = $1 FOR UPDATE", [vehicle.key]);
    const cover = await coverInForce(transaction, vehicle);
    if (cover) return cover;

    await unlinkAudit(transaction, vehicle);
    await forgetInJobs(transaction, id);
    for (const table of await tablesOfVehicles(transaction))
      await transaction.sql.query(`DELETE FROM ${pg.escapeIdentifier(table)} WHERE vehicle_key = $1`, [vehicle.key]);
    await transaction.prisma.vehicle.delete({ where: { key: vehicle.key } });
    await auditChange(transaction, holdersOf(vehicle).includes(by) ? "its holder" : by, "vehicle_erased");
    return { erasedAt: new Date() };
  });
}

function holdersOf({ enrolments }: Vehicle): string[] {
  return enrolments.flatMap(({ policyholderId }) => policyholderId ?? []);
}

/** Cover that has yet to start counts. Cover ends early with its enrolment. */
async function coverInForce(transaction: Transaction, vehicle: Vehicle): Promise<Problem | undefined> {
  const today = Zone.named(vehicle.timeZone).today();
  const accepted = await findQuotes(transaction, { subject: { vehicleKey: vehicle.key }, acceptance: { isNot: null } });
  for (const { id, acceptance, subject } of accepted) {
    const enrolment = vehicle.enrolments.find(({ ordinal }) => ordinal === subject!.ordinal);
    const lastDay = Math.min(acceptance!.coverEndsOn, enrolment ? endOf(enrolment) - 1 : Infinity);
    if (lastDay < Math.max(today, acceptance!.coverStartsOn)) continue;
    const message = `Quote ${id} is in force until ${formatDay(lastDay)}; erase the vehicle after that, or withdraw it first.`;
    return new Problem(ProblemCode.CONFLICT, message);
  }
  return undefined;
}

/** What staff did stays on record, or erasure would cover their tracks. The holders' own entries go with the rest. */
async function unlinkAudit({ prisma }: Transaction, vehicle: Vehicle): Promise<void> {
  const where = { vehicleKey: vehicle.key, isByHolder: false, actor: { notIn: holdersOf(vehicle) } };
  await prisma.auditEntry.updateMany({ where, data: { vehicleKey: null } });
}

/** A job's parts are ranges of ids. The id before this one marks the same edge. */
async function forgetInJobs({ sql }: Transaction, id: string): Promise<void> {
  await sql.query(
    `UPDATE job_parts SET
       after_id = CASE after_id WHEN $1 THEN edge ELSE after_id END,
       last_id = CASE last_id WHEN $1 THEN edge ELSE last_id END
     FROM (SELECT coalesce(max(id), '') AS edge FROM vehicles WHERE id < $1) AS earlier WHERE $1 IN (after_id, last_id)`,
    [id],
  );
  const asWord = `(?<![\\w-])${id.replace(/[!-/:-@[-^`{-~]/g, "\\$&")}(?![\\w-])`;
  await sql.query("UPDATE jobs SET error = regexp_replace(error, $1, '(erased)', 'g') WHERE error ~ $1", [asWord]);
}
