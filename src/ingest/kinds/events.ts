import { LONGEST_ID } from "../../common/text.js";
import type { Zone } from "../../common/zone.js";
import type { Columns, RowOf } from "../../files/columns.js";
import type { Vehicle } from "../../fleet/vehicle.js";
import { typeNamed } from "../../telemetry/events/event-names.js";
import { EVENT_TYPES } from "../../telemetry/events/event.js";
import { recordEvents, type EventReport } from "../../telemetry/events/record-events.js";
import { Refusal, type Screening } from "../kind.js";
import { checkEnrolled, checkPast, checkPosition, checkSpeed, VEHICLE_ID } from "../sense-checks.js";
import { points } from "./points.js";
import { telemetryKind } from "./telemetry.js";

const { latitude, longitude, speedKmh } = points.columns;

const COLUMNS = {
  vehicleId: VEHICLE_ID,
  occurredAt: { header: "occurred_at", type: "time", required: true },
  type: { header: "type", type: "keyword", required: true, aliases: ["event_type", "event_name"] },
  latitude: { ...latitude, type: "number", required: undefined },
  longitude: { ...longitude, type: "number", required: undefined },
  speedKmh: { ...speedKmh, type: "number", required: undefined },
} as const satisfies Columns;

export type EventRow = RowOf<typeof COLUMNS>;

export const events = telemetryKind<EventRow, EventReport>(
  { columns: COLUMNS, store: recordEvents, threadedAs: "events" },
  judge,
);

function judge(
  row: EventRow,
  vehicle: Vehicle,
  zone: Zone,
  { now, oldestPosition }: Screening,
): EventReport | Refusal | undefined {
  const name = row.type.slice(0, LONGEST_ID);
  const type = typeNamed(name);
  if (type === "system") return undefined;
  if (type === "unclear") {
    return new Refusal("BAD_VALUE", `The type "${name}" is not known; rename it to one of ${EVENT_TYPES.join(", ")}.`);
  }
  const at = Math.round(zone.instantOf(row.occurredAt));
  // An event with no fix, or too old to keep one, still happened. Phones report -1 for a speed that they do not have.
  const hasNoFix = (row.latitude === 0 && row.longitude === 0) || at < oldestPosition;
  const speedKmh = row.speedKmh === -1 ? null : row.speedKmh;
  return (
    checkPosition(row.latitude, row.longitude) ??
    checkPast("occurred_at", at, now) ??
    checkEnrolled(vehicle, zone, at) ??
    checkSpeed("The speed", speedKmh) ?? {
      at,
      type,
      latitude: hasNoFix ? null : row.latitude,
      longitude: hasNoFix ? null : row.longitude,
      speedKmh,
      isWallClock: row.occurredAt.isWallClock,
    }
  );
}
