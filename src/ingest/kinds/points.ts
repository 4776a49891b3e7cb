import type { Zone } from "../../common/zone.js";
import type { Columns, RowOf } from "../../files/columns.js";
import type { Vehicle } from "../../fleet/vehicle.js";
import { storedDegrees, storedReading } from "../../telemetry/points/point-table.js";
import { recordPoints, type PointReport } from "../../telemetry/points/record-points.js";
import type { Refusal, Screening } from "../kind.js";
import {
  checkEnrolled,
  checkKept,
  checkPast,
  checkPosition,
  checkSpeed,
  MILE_KM,
  VEHICLE_ID,
} from "../sense-checks.js";
import { telemetryKind } from "./telemetry.js";

const COLUMNS = {
  vehicleId: VEHICLE_ID,
  recordedAt: { header: "recorded_at", type: "time", required: true },
  latitude: { header: "latitude", type: "number", required: true, aliases: ["lat"], range: [-90, 90] },
  longitude: {
    header: "longitude",
    type: "number",
    required: true,
    aliases: ["lon", "lng", "long"],
    range: [-180, 180],
  },
  speedKmh: { header: "speed_kmh", type: "number", units: { speed_mph: MILE_KM, speed_mps: 3.6 }, range: [0, 300] },
  heading: { header: "heading", type: "number", range: [0, 360] },
} as const satisfies Columns;

export type PointRow = RowOf<typeof COLUMNS>;

export const points = telemetryKind<PointRow, PointReport>(
  { columns: COLUMNS, store: recordPoints, threadedAs: "points" },
  judge,
);

function judge(
  row: PointRow,
  vehicle: Vehicle,
  zone: Zone,
  { now, oldestPosition }: Screening,
): PointReport | Refusal | undefined {
  const hasNoFix = row.latitude === 0 && row.longitude === 0;
  if (hasNoFix) return undefined;
  const at = Math.round(zone.instantOf(row.recordedAt));
  const speedKmh = readingOf(row.speedKmh);
  const heading = readingOf(row.heading);
  return (
    checkPosition(row.latitude, row.longitude) ??
    checkPast("recorded_at", at, now) ??
    checkEnrolled(vehicle, zone, at) ??
    checkKept(at, oldestPosition) ??
    checkSpeed("The speed", speedKmh) ?? {
      at,
      latitude: storedDegrees(row.latitude),
      longitude: storedDegrees(row.longitude),
      speedKmh,
      heading: heading != null && heading > 360 ? null : heading,
      isWallClock: row.recordedAt.isWallClock,
    }
  );
}

/** Phones report -1 for a speed or heading that they do not have. */
function readingOf(value: number | null | undefined): number | null | undefined {
  return value == null ? value : value < 0 ? null : storedReading(value);
}
