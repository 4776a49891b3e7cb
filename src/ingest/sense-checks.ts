import { formatDay, MINUTE_MS, utcDayOf, type Instant } from "../common/calendar.js";
import { isPlainName, LONGEST_ID } from "../common/text.js";
import type { Zone } from "../common/zone.js";
import { enrolmentOn, nearestEnrolment, periodOf, type Vehicle } from "../fleet/vehicle.js";
import { EARLIEST_RECORD, FASTEST_KMH } from "../telemetry/trip.js";
import { Refusal, type InputRow } from "./kind.js";

// Each check gives a refusal, or undefined if it has nothing against the value.

type Given<Value> = Value | null | undefined;

export const MILE_KM = 1.609344;

/** A device's clock may run this far ahead of ours. */
const CLOCK_SKEW_MS = 10 * MINUTE_MS;

export const VEHICLE_ID = { header: "vehicle_id", type: "text", required: true } as const;

export function unknownVehicle({ vehicleId }: InputRow): Refusal {
  return new Refusal(
    "UNKNOWN_VEHICLE",
    `Vehicle ${vehicleId} is unknown; import it first, or give a time zone to enrol it in.`,
  );
}

export function unknownZone(name: string): Refusal {
  return new Refusal(
    "UNKNOWN_TIME_ZONE",
    `${JSON.stringify(name)} is not a time zone; give a name such as Europe/Rome.`,
  );
}

export function checkName(header: string, text: Given<string>): Refusal | undefined {
  if (text == null || isPlainName(text)) return undefined;
  return new Refusal("BAD_VALUE", `${header} must be at most ${LONGEST_ID} characters, with no control characters.`);
}

export function checkSpeed(header: string, kmh: Given<number>): Refusal | undefined {
  if (kmh == null || (kmh >= 0 && kmh <= FASTEST_KMH)) return undefined;
  return new Refusal("IMPOSSIBLE_SPEED", `${header} is ${+kmh.toFixed(1)} km/h; it must be from 0 to ${FASTEST_KMH}.`);
}

export function checkPosition(latitude: Given<number>, longitude: Given<number>): Refusal | undefined {
  if (Math.abs(latitude ?? 0) <= 90 && Math.abs(longitude ?? 0) <= 180) return undefined;
  return new Refusal("OFF_THE_GLOBE", `Latitude ${latitude} and longitude ${longitude} are no place on the globe.`);
}

export function checkPast(header: string, instant: Instant, now: Instant): Refusal | undefined {
  if (instant <= now + CLOCK_SKEW_MS) return undefined;
  return new Refusal(
    "IN_THE_FUTURE",
    `${header} is in the future; check the clock, the zone and the order of day and month.`,
  );
}

export function checkKept(instant: Instant, oldest: Instant): Refusal | undefined {
  if (instant >= oldest) return undefined;
  return new Refusal(
    "TOO_OLD",
    `Positions from before ${formatDay(utcDayOf(oldest))} are no longer kept; send trips' sums instead.`,
  );
}

export function checkEnrolled(vehicle: Vehicle, zone: Zone, instant: Instant): Refusal | undefined {
  if (instant < EARLIEST_RECORD)
    return new Refusal("BEFORE_ENROLMENT", "The time is before the year 2000; check the device's clock.");
  const day = zone.dayOf(instant);
  if (enrolmentOn(vehicle, day)) return undefined;
  const { from, until } = periodOf(nearestEnrolment(vehicle, day));
  return day < from
    ? new Refusal("BEFORE_ENROLMENT", `${formatDay(day)} is before ${vehicle.id} was enrolled, on ${formatDay(from)}.`)
    : new Refusal(
        "AFTER_WITHDRAWAL",
        `${formatDay(day)} is after ${vehicle.id} was withdrawn, on ${formatDay(until - 1)}.`,
      );
}
