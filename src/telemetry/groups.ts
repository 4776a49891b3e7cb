import { DAY_MS } from "../common/calendar.js";
import { chunksByWeight } from "../common/collections.js";
import type { Vehicle } from "../fleet/vehicle.js";
import { LONGEST_TRIP_MS, type Span } from "./trip.js";

/** Some 15,000 trips of private cars, or 300,000 of taxis. */
const MOST_VEHICLE_DAYS = 7_500;

/** A few late rows for each of many vehicles can span millions of stored ones, which must not all be read at once. */
export function inGroups<Item extends { vehicle: Vehicle; span: Span }>(items: readonly Item[]): Iterable<Item[]> {
  return chunksByWeight(items, MOST_VEHICLE_DAYS, ({ vehicle, span }) =>
    vehicle.dataVersion > 0 ? (span.to - span.from + 2 * LONGEST_TRIP_MS) / DAY_MS : 0,
  );
}
