import type { Day, DayRange } from "../common/calendar.js";
import { mapAhead, sumOf } from "../common/collections.js";
import type { Progress } from "../common/progress.js";
import { windowOf } from "../features/windows.js";
import { everyVehicle } from "../fleet/find-vehicles.js";
import { nearestEnrolment, type Vehicle } from "../fleet/vehicle.js";
import type { Database } from "../store/store.js";
import { observationOf, type Observation, type Tally } from "../telemetry/events/event-days.js";
import type { EventType } from "../telemetry/events/event.js";
import { loadEventDays } from "../telemetry/events/load-event-days.js";
import { reportsType, type Reporting } from "./reporting.js";
import type { SafetySettings } from "./settings.js";

export const RECENT_DAYS = 30;
/** As many as can be added up without holding the event loop for more than a few milliseconds. */
export const VEHICLES_IN_A_SLICE = 8;
const SLICES_AHEAD = 4;

export interface Driver {
  vehicle: Vehicle;
  tally: Tally;
  /** Of the last `RECENT_DAYS` alone. */
  recent: Tally;
}

/** Trips that add up to exactly the minimum must not miss it by rounding. */
export const isFarEnough = (km: number, { minKm }: SafetySettings): boolean => km >= minKm - 1e-9;

export function drivesEnough({ km, drivingDays }: Tally, settings: SafetySettings): boolean {
  return isFarEnough(km, settings) && drivingDays >= settings.minDays;
}

/** Every vehicle with enough driving before `asOf`, under its latest holder by then. */
export async function loadDrivers(
  database: Database,
  asOf: Day,
  settings: SafetySettings,
  progress: Progress,
): Promise<Driver[]> {
  const windowFor = (vehicle: Vehicle): DayRange =>
    windowOf(nearestEnrolment(vehicle, asOf - 1), asOf, settings.window);
  const load = async (vehicles: Vehicle[]): Promise<Driver[]> => {
    const windows = vehicles.map((vehicle) => ({ key: vehicle.key, ...windowFor(vehicle) }));
    return (await loadEventDays(database, windows)).map((days, index) => ({
      vehicle: vehicles[index],
      tally: days.over(windows[index]),
      recent: days.over({ from: asOf - RECENT_DAYS, until: asOf }),
    }));
  };
  const total = await database.prisma.vehicle.count();
  const drivers: Driver[] = [];
  let done = 0;
  for await (const slice of mapAhead(everyVehicle(database, VEHICLES_IN_A_SLICE), SLICES_AHEAD, load)) {
    drivers.push(...slice.filter(({ tally }) => drivesEnough(tally, settings)));
    progress("Counting events", (done += slice.length), total);
  }
  return drivers;
}

/** Of those drivers who were watched for long enough. */
export function observationsOf(
  drivers: readonly Driver[],
  type: EventType,
  reporting: Reporting,
  settings: SafetySettings,
): Observation[] {
  return drivers
    .map(({ tally }) => observationOf(tally, type, reportsType(reporting, tally, type)))
    .filter(({ km }) => isFarEnough(km, settings));
}

/** Events a km, in order. */
export function ratesOf(observations: readonly Observation[]): Float64Array {
  return Float64Array.from(observations, ({ events, km }) => events / km).sort();
}

export function pooled(observations: readonly Observation[]): Observation {
  return { events: sumOf(observations, ({ events }) => events), km: sumOf(observations, ({ km }) => km) };
}
