import { utcDayOf, type DayRange } from "../common/calendar.js";
import { Zone } from "../common/zone.js";
import { periodOf, type Vehicle } from "../fleet/vehicle.js";
import { allTime, type Span } from "../telemetry/trip.js";
import { May, type Viewer } from "./auth/roles.js";

/** A vehicle as one viewer may know it: a customer's has only their own enrolment. */
export interface VehicleView extends Vehicle {
  /** The local days whose records the viewer may see. Both ends are finite. */
  visibleDays: DayRange;
}

/** Null if the vehicle is not the viewer's. */
export function viewOf(vehicle: Vehicle, viewer: Viewer): VehicleView | null {
  const { from, to } = allTime();
  const allDays = { from: utcDayOf(from), until: utcDayOf(to) };
  // A spread that gains a field gets a new shape each time in V8, which slows all that reads it.
  if (viewer.may(May.readTheBook)) return Object.assign({}, vehicle, { visibleDays: allDays });

  const today = Zone.named(vehicle.timeZone).today();
  const own = vehicle.enrolments.find(
    ({ policyholderId, succeededOn }) => policyholderId === viewer.subject && today < (succeededOn ?? Infinity),
  );
  if (!own || !viewer.may(["customer"])) return null;
  return Object.assign({}, vehicle, { enrolments: [own], visibleDays: overlapOf(periodOf(own), allDays) });
}

export function overlapOf(a: DayRange, b: DayRange): DayRange {
  return { from: Math.max(a.from, b.from), until: Math.min(a.until, b.until) };
}

export function visibleSpan({ timeZone, visibleDays }: VehicleView): Span {
  const zone = Zone.named(timeZone);
  return { from: zone.startOf(visibleDays.from), to: zone.startOf(visibleDays.until) - 1 };
}
