import { observationOf, type Tally } from "../telemetry/events/event-days.js";
import { HARSH_TYPES, type HarshType } from "../telemetry/events/event.js";

/** Over a shorter distance a rate is mostly chance. */
const FEWEST_KM = 100;

/**
 * Events in 100 km. It is missing where they could not have been seen, so that a plain device does not look like a gentle
 * driver. No other vehicle may move a premium, so only a report of its own shows that a device can report.
 */
export function eventRate(tally: Tally, type: HarshType): number {
  const deviceReports = HARSH_TYPES.some((harsh) => tally[harsh].reported > 0);
  const { events, km } = observationOf(tally, type, deviceReports);
  return km >= FEWEST_KM ? (100 * events) / km : NaN;
}
