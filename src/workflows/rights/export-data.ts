import { z } from "zod";
import { utcDayOf, type Day, type DayRange } from "../../common/calendar.js";
import { UserError } from "../../common/errors.js";
import { isPlainName } from "../../common/text.js";
import { Zone } from "../../common/zone.js";
import { auditReading, type Reader } from "../../fleet/audit.js";
import { findVehicles, listVehicles } from "../../fleet/find-vehicles.js";
import { periodOf, type Enrolment, type Vehicle } from "../../fleet/vehicle.js";
import { instantFrom, timestampFrom } from "../../store/sql.js";
import type { Database } from "../../store/store.js";
import { allTime } from "../../telemetry/trip.js";
import { datedRecords, standingRecords, type ExportRecord } from "./export-records.js";

/** One of the two: all of a policyholder's time with any vehicle, or all that is known of one vehicle. */
export interface DataSubject {
  policyholderId?: string | null;
  vehicleId?: string | null;
}

/** Where a page starts: within an enrolment, or with a null day at its very beginning. */
export const EXPORT_PLACE = z.tuple([z.string().refine(isPlainName), z.int32(), z.int().min(0).max(1e5).nullable()]);
export type ExportPlace = z.infer<typeof EXPORT_PLACE>;

interface Part {
  vehicle: Vehicle;
  enrolments: Enrolment[];
  days: DayRange;
}

const RECORDS_IN_A_PAGE = 5_000;
const PARTS_AT_ONCE = 10;

/** A page of all that is stored about someone. `next` is null after the last. */
export async function exportPage(
  database: Database,
  subject: DataSubject,
  reader: Reader,
  start: ExportPlace = ["", 0, null],
): Promise<{ records: ExportRecord[]; next: ExportPlace | null }> {
  const parts = await partsFrom(database, subject, start);
  const placeOf = ({ vehicle, enrolments }: Part, day: Day | null): ExportPlace => [
    vehicle.id,
    enrolments[0].ordinal,
    day,
  ];
  let records: ExportRecord[] = [];
  for (const [index, part] of parts.entries()) {
    if (index === PARTS_AT_ONCE) return { records, next: placeOf(part, null) };
    const { vehicle, enrolments, days } = part;
    const resumed = vehicle.id === start[0] && enrolments[0].ordinal === start[1] ? start[2] : null;
    await auditReading(database, reader, "data_exported", [vehicle.key]);
    if (resumed === null) records = records.concat(await standingRecords(database, vehicle, enrolments));
    for (let from = Math.max(days.from, resumed ?? 0); from < days.until;) {
      if (records.length >= RECORDS_IN_A_PAGE) return { records, next: placeOf(part, from) };
      const until = Math.min(days.until, await endOfStep(database, vehicle, from));
      records = records.concat(await datedRecords(database, vehicle, { from, until }));
      from = until;
    }
  }
  return { records, next: null };
}

export async function* everyRecord(
  database: Database,
  subject: DataSubject,
  reader: Reader,
): AsyncGenerator<ExportRecord[]> {
  for (let place: ExportPlace | null | undefined; place !== null;) {
    const page = await exportPage(database, subject, reader, place);
    yield page.records;
    place = page.next;
  }
}

/** More than a page's, if there are more. */
async function partsFrom(
  database: Database,
  subject: DataSubject,
  [firstId, firstOrdinal]: ExportPlace,
): Promise<Part[]> {
  const { policyholderId, vehicleId } = subject;
  if ((policyholderId == null) === (vehicleId == null))
    throw new UserError("Name either a policyholder or a vehicle to export.");
  const always = { from: utcDayOf(allTime().from), until: utcDayOf(allTime().to) };
  const named = [...(await findVehicles(database, [vehicleId ?? firstId])).values()];
  if (policyholderId == null)
    return named.map((vehicle) => ({ vehicle, enrolments: vehicle.enrolments, days: always }));

  const later = isPlainName(policyholderId)
    ? await listVehicles(database, PARTS_AT_ONCE + 1, { after: firstId, policyholderId })
    : [];
  return [...named, ...later].flatMap((vehicle) =>
    vehicle.enrolments
      .filter(
        (enrolment) =>
          enrolment.policyholderId === policyholderId && (vehicle.id !== firstId || enrolment.ordinal >= firstOrdinal),
      )
      .map((enrolment) => {
        const { from, until } = periodOf(enrolment);
        return {
          vehicle,
          enrolments: [enrolment],
          days: { from: Math.max(from, always.from), until: Math.min(until, always.until) },
        };
      }),
  );
}

/** A step ends with the next day that has points or samples, of which there may be very many, or after 90 days of trips. */
async function endOfStep({ sql }: Database, { key, timeZone }: Vehicle, from: Day): Promise<Day> {
  const zone = Zone.named(timeZone);
  const start = timestampFrom("$2::float8");
  const { rows } = await sql.query<{ next: number | null }>(
    `SELECT ${instantFrom(`least(
       (SELECT first_at FROM point_days WHERE vehicle_key = $1 AND day >= ${start}::date AND last_at >= ${start}
          AND octet_length(points) > 0 ORDER BY day LIMIT 1),
       (SELECT min(starts_at) FROM obd_hours WHERE vehicle_key = $1 AND starts_at >= ${start}),
       (SELECT min(started_at) + interval '90 days' FROM trips WHERE vehicle_key = $1 AND started_at >= ${start}))`)} AS next`,
    [key, zone.startOf(from)],
  );
  return rows[0].next === null ? Infinity : Math.max(from, zone.dayOf(rows[0].next)) + 1;
}
