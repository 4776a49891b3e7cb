// New points are merged with the stored ones around them, of which a few rows can reach millions. So they are taken a
// round at a time, which gives the same trips, since the order of arrival never matters.
import { DAY_MS, utcDayOf, type Day, type Instant } from "../../common/calendar.js";
import { chunksByWeight } from "../../common/collections.js";
import type { Vehicle } from "../../fleet/vehicle.js";
import { clamp } from "../../learn/arithmetic.js";
import type { Database } from "../../store/store.js";
import { countPoints, type DayCount } from "./point-table.js";

/** Of stored points in a round. */
const MOST_POINTS = 200_000;
/** Reading through more than this, from one new point to the next, costs more than another round. */
const WORTH_SKIPPING = 20_000;

/** A vehicle's new points, in order. */
interface Arrival<Report> {
  vehicle: Vehicle;
  records: Report[];
}

/** No round has a vehicle twice. */
export async function roundsOf<Report extends { at: Instant }>(
  database: Database,
  arrivals: readonly Arrival<Report>[],
): Promise<Arrival<Report>[][]> {
  const counts = await countPoints(
    database,
    arrivals
      .filter(({ vehicle }) => vehicle.dataVersion > 0)
      .map(({ vehicle: { key }, records }) => ({
        key,
        from: records[0].at - DAY_MS,
        to: records[records.length - 1].at + DAY_MS,
      })),
  );
  const layers: (Arrival<Report> & { stored: number })[][] = [];
  for (const { vehicle, records } of arrivals) {
    partsOf(records, counts.get(vehicle.key) ?? []).forEach((part, layer) =>
      (layers[layer] ??= []).push({ vehicle, ...part }),
    );
  }
  return layers.flatMap((parts) => [...chunksByWeight(parts, MOST_POINTS, ({ stored }) => stored)]);
}

/** Cut between days, each with how many stored points lie from the day before it to the day after. */
function partsOf<Report extends { at: Instant }>(
  records: Report[],
  days: readonly DayCount[],
): { records: Report[]; stored: number }[] {
  if (days.length === 0) return [{ records, stored: 0 }];
  const storedOn = counterOf(days);
  const spans: { first: Day; last: Day; records: Report[] }[] = [];
  for (const record of records) {
    const [day, open] = [utcDayOf(record.at), spans.at(-1)];
    const joins =
      open &&
      (day === open.last ||
        (storedOn(open.last + 2, day - 2) <= WORTH_SKIPPING && storedOn(open.first, day) <= MOST_POINTS));
    if (!joins) spans.push({ first: day, last: day, records: [record] });
    else {
      open.last = day;
      open.records.push(record);
    }
  }
  return spans.map(({ first, last, records }) => ({ records, stored: storedOn(first - 1, last + 1) }));
}

/** Gives how many points there are from one day to another, both included. `days` are in order. */
function counterOf(days: readonly DayCount[]): (first: Day, last: Day) => number {
  const origin = days[0].day;
  const totals = new Float64Array(days[days.length - 1].day - origin + 2);
  for (const { day, count } of days) totals[day - origin + 1] = count;
  for (let at = 1; at < totals.length; at++) totals[at] += totals[at - 1];
  const before = (day: Day): number => totals[clamp(day - origin, 0, totals.length - 1)];
  return (first, last) => Math.max(0, before(last + 1) - before(first));
}
