// A log with no dates of its own is placed by a flag or by its name, and two such may land on the same minutes.
import { formatDay, utcDayOf } from "../../common/calendar.js";
import { UserError } from "../../common/errors.js";
import { Zone } from "../../common/zone.js";
import type { Vehicle } from "../../fleet/vehicle.js";
import { readingsOf, type Log, type Sample } from "../../style/samples.js";
import { interpolate } from "../../style/seconds.js";
import type { Span } from "../../telemetry/trip.js";
import type { ObdRow } from "./columns.js";

export type LoggedSample = Sample & Pick<ObdRow, "undated">;

const CURE = "with its own --date or, if it has no clock, --start";
/** Two records of one drive agree to within this, nearly everywhere. */
const AGREEMENT_KMH = 5;
const LONGEST_STEP_MS = 5_000;
const MOST_DISAGREEING = { count: 10, share: 0.2 };

/** Refuses an import in which two undated logs of one vehicle overlap. */
export function watchForOverlaps(): (rows: ObdRow[]) => void {
  const spansByVehicle = new Map<string, Map<string, Span>>();
  return (rows) => {
    for (const { vehicleId, undated, recordedAt, fault } of rows) {
      if (!undated || fault) continue;
      const spans = spansByVehicle.get(vehicleId) ?? new Map<string, Span>();
      const own = spans.get(undated.path) ?? { from: Infinity, to: -Infinity };
      [own.from, own.to] = [Math.min(own.from, recordedAt.ms), Math.max(own.to, recordedAt.ms)];
      spansByVehicle.set(vehicleId, spans.set(undated.path, own));
    }
    for (const id of new Set(rows.map(({ vehicleId }) => vehicleId))) {
      const logs = [...(spansByVehicle.get(id) ?? [])].sort(([, a], [, b]) => a.from - b.from);
      const later = logs.findIndex(([, { from }], index) => index > 0 && from < logs[index - 1][1].to);
      if (later < 0) continue;
      throw new UserError(
        `${logs[later - 1][0]} and ${logs[later][0]} would overlap on ${formatDay(utcDayOf(logs[later][1].from))}; import each ${CURE}.`,
      );
    }
  };
}

/** Refuses an undated log whose speeds are not those that are stored for the same moments. */
export function refuseAnotherDrive(stored: Log, arrived: LoggedSample[], vehicle: Vehicle): void {
  if (stored.length === 0) return;
  const doubtful = arrived.filter(({ undated, speedKmh }) => undated && !undated.mayReplace && speedKmh != null);
  if (doubtful.length === 0) return;
  const times = doubtful.map(({ at }) => at);
  const differences = interpolate(readingsOf(stored, "speedKmh"), times, LONGEST_STEP_MS)
    .map((kmh, index) => Math.abs(kmh - doubtful[index].speedKmh!))
    .filter(Number.isFinite);
  const disagreeing = differences.filter((kmh) => kmh > AGREEMENT_KMH).length;
  if (disagreeing <= Math.max(MOST_DISAGREEING.count, MOST_DISAGREEING.share * differences.length)) return;
  throw new UserError(
    `${doubtful[0].undated!.path} would overlap another drive of ${vehicle.id} on ${formatDay(Zone.named(vehicle.timeZone).dayOf(times[0]))}; ` +
      `import it ${CURE}, or pass --correct if it mends that log.`,
  );
}
