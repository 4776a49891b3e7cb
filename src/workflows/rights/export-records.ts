// Every table that has a vehicle's data, as the records of an export.
import { formatDay, type DayRange } from "../../common/calendar.js";
import { Zone } from "../../common/zone.js";
import type { Enrolment, Vehicle } from "../../fleet/vehicle.js";
import { findQuotes } from "../../pricing/quotes/quote.js";
import { dateFrom, timestampFrom } from "../../store/sql.js";
import type { Database } from "../../store/store.js";
import { loadLogs } from "../../style/sample-table.js";
import { samplesOf } from "../../style/samples.js";
import { loadBlocks } from "../../telemetry/days/block-table.js";
import { dailyAggregates } from "../../telemetry/days/daily-aggregates.js";
import { loadPointsWithin } from "../../telemetry/points/point-table.js";
import type { VehicleSpan } from "../../telemetry/trip-table.js";

export interface ExportRecord {
  record: string;
  vehicleId: string;
  data: object;
}

interface Source {
  record: string;
  table: string;
  read(database: Database, span: VehicleSpan, days: DayRange): Promise<object[]>;
}

const timeOf = (instant: number): string => new Date(instant).toISOString();

/** A table's rows as they are stored, but for the columns that name staff or are only ours. */
function plain(record: string, table: string, column: string, hidden: string[] = []): Source {
  const isDate = !column.endsWith("_at") && column !== "at";
  const [low, high] = ["$2", "$3"].map((end) => (isDate ? dateFrom(`${end}::int`) : timestampFrom(`${end}::float8`)));
  return {
    record,
    table,
    async read({ sql }, { key, from, to }, days) {
      const { rows } = await sql.query<{ data: object }>(
        `SELECT to_jsonb(${table}) - $4::text[] AS data FROM ${table}
         WHERE vehicle_key = $1 AND ${column} BETWEEN ${low} AND ${high} ORDER BY ${column}`,
        [key, ...(isDate ? [days.from, days.until - 1] : [from, to]), ["vehicle_key", ...hidden]],
      );
      return rows.map(({ data }) => data);
    },
  };
}

export const DATED_SOURCES: Source[] = [
  plain("trip", "trips", "started_at"),
  plain("event", "events", "occurred_at"),
  plain("claim", "claims", "occurred_on"),
  plain("exclusion", "exclusions", "starts_at", ["decided_by"]),
  plain("obd_drive", "obd_drives", "started_at"),
  plain("score", "scores", "as_of", ["job_id", "data_version"]),
  plain("access", "audit_entries", "at", ["id", "actor", "detail"]),
  {
    record: "day",
    table: "day_blocks",
    async read(database, { key }, days) {
      const [blocks] = await loadBlocks(database, [{ key, ...days }]);
      return dailyAggregates(blocks, days).map((day) => ({ ...day, date: formatDay(day.date) }));
    },
  },
  {
    record: "point",
    table: "point_days",
    read: async (database, span) =>
      (await loadPointsWithin(database, span)).map(({ at, latitude, longitude, speedKmh, heading }) => {
        return { recorded_at: timeOf(at), latitude, longitude, speed_kmh: speedKmh, heading };
      }),
  },
  {
    record: "obd_sample",
    table: "obd_hours",
    async read(database, span) {
      const [log] = await loadLogs(database, [span]);
      return samplesOf(log).map(({ at, ...readings }) => ({ recorded_at: timeOf(at), ...readings }));
    },
  },
];

export async function datedRecords(database: Database, vehicle: Vehicle, days: DayRange): Promise<ExportRecord[]> {
  const zone = Zone.named(vehicle.timeZone);
  const span = { key: vehicle.key, from: zone.startOf(days.from), to: zone.startOf(days.until) - 1 };
  const records: ExportRecord[][] = [];
  for (const source of DATED_SOURCES) {
    const found = await source.read(database, span, days);
    records.push(found.map((data) => ({ record: source.record, vehicleId: vehicle.id, data })));
  }
  return records.flat();
}

/** The vehicle, these enrolments and their quotes. */
export async function standingRecords(
  database: Database,
  vehicle: Vehicle,
  enrolments: readonly Enrolment[],
): Promise<ExportRecord[]> {
  const { id: vehicleId, key, timeZone, vehicleType, country, deviceType } = vehicle;
  const dayOrNull = (day: number | null | undefined): string | null => (day == null ? null : formatDay(day));
  const ordinal = { in: enrolments.map((enrolment) => enrolment.ordinal) };
  const quotes = await findQuotes(database, { subject: { vehicleKey: key, ordinal } });
  const all = (record: string, items: object[]): ExportRecord[] => items.map((data) => ({ record, vehicleId, data }));
  return [
    ...all("vehicle", [{ timeZone, vehicleType, country, deviceType }]),
    ...all(
      "enrolment",
      enrolments.map(({ policyholderId, enrolledOn, withdrawnOn, basePremium }) => {
        return { policyholderId, enrolledOn: dayOrNull(enrolledOn), withdrawnOn: dayOrNull(withdrawnOn), basePremium };
      }),
    ),
    ...all(
      "quote",
      quotes.map(({ id, issuedAt, asOf, basePremium, factor, premium, acceptance, tariff, subject }) => ({
        ...{
          id,
          issuedAt,
          asOf: formatDay(asOf),
          basePremium,
          factor,
          premium,
          plan: tariff.plan.id,
          model: tariff.riskVersion,
        },
        coverStartsOn: dayOrNull(acceptance?.coverStartsOn),
        coverEndsOn: dayOrNull(acceptance?.coverEndsOn),
        workings: subject?.workings,
      })),
    ),
  ];
}
