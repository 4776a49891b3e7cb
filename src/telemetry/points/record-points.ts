import { HOUR_MS, utcDayOf, type Day } from "../../common/calendar.js";
import { groupBy } from "../../common/collections.js";
import { newer } from "../../common/newer.js";
import type { Vehicle } from "../../fleet/vehicle.js";
import type { Transaction } from "../../store/store.js";
import { revise, type Revision } from "../revise.js";
import { loadTrips } from "../trip-table.js";
import { isSameTrip, LONGEST_TRIP_MS, spanOf, widened, type Span, type Trip } from "../trip.js";
import { cutTrips } from "./cut-trips.js";
import { loadPoints, writePointDays, type PointDay } from "./point-table.js";
import { byTimeAndPlace, type Point } from "./point.js";

/** A point as it arrives. A reading that is undefined keeps its stored value. */
export type PointReport = Omit<Point, "speedKmh" | "heading"> & Partial<Pick<Point, "speedKmh" | "heading">>;

/** Well beyond how far one point can affect the cleaning of others and the search for stops. */
const INFLUENCE_MS = 3 * HOUR_MS;

/** Stores points for vehicles that are locked, and cuts the trips around them anew. Gives how many were new or changed. */
export async function recordPoints(
  transaction: Transaction,
  arrivals: readonly { vehicle: Vehicle; records: PointReport[] }[],
): Promise<number> {
  const touched = arrivals.map(({ vehicle: { key }, records }) => {
    records.sort(byTimeAndPlace);
    return widened({ key, from: records[0].at, to: records[records.length - 1].at }, INFLUENCE_MS);
  });
  const nearbyTrips = await loadTrips(
    transaction,
    touched.map((span) => widened(span, LONGEST_TRIP_MS)),
  );
  const recut = touched.map((span) => withWholeTrips(span, nearbyTrips.get(span.key) ?? []));
  const storedPoints = await loadPoints(
    transaction,
    recut.map((span) => widened(span, INFLUENCE_MS)),
  );

  const days: PointDay[] = [];
  const revisions: Revision[] = [];
  let changed = 0;
  arrivals.forEach(({ vehicle, records }, index) => {
    const { points, changedCount, changedDays } = merge(storedPoints.get(vehicle.key)!, records);
    if (changedCount === 0) return;
    changed += changedCount;
    for (const [day, ofDay] of groupBy(points, ({ at }) => utcDayOf(at))) {
      if (changedDays.has(day)) days.push({ key: vehicle.key, day, points: ofDay });
    }
    revisions.push(recutting(vehicle, recut[index], points));
  });
  await writePointDays(transaction, days);
  await revise(transaction, revisions);
  return changed;
}

/** Grows a span until it cuts through no stored trip, since a new point can join or lengthen those. */
function withWholeTrips<Within extends Span>(span: Within, trips: readonly Trip[]): Within {
  const grown = { ...span };
  for (const { fromPoints, startedAt, endedAt } of trips) {
    if (!fromPoints || endedAt < grown.from || startedAt > grown.to) continue;
    grown.from = Math.min(grown.from, startedAt);
    grown.to = Math.max(grown.to, endedAt);
  }
  return grown;
}

function recutting(vehicle: Vehicle, span: Span, points: readonly Point[]): Revision {
  const isWithin = ({ startedAt }: Trip): boolean => span.from <= startedAt && startedAt <= span.to;
  const fresh = cutTrips(points).filter(isWithin);
  return {
    vehicle,
    span: { from: span.from, to: Math.max(span.to, spanOf(fresh).to) },
    edit(stored) {
      const isReplaced = (trip: Trip): boolean => trip.fromPoints && isWithin(trip);
      const replaced = new Map(stored.filter(isReplaced).map((trip) => [trip.startedAt, trip]));
      const oldIfSame = (trip: Trip): Trip => {
        const old = replaced.get(trip.startedAt);
        return old && isSameTrip({ ...trip, status: old.status }, old) ? old : trip;
      };
      return [...stored.filter((trip) => !isReplaced(trip)), ...fresh.map(oldIfSame)];
    },
  };
}

/** Both lists are in order, and so is the result. */
function merge(
  stored: readonly Point[],
  reports: readonly PointReport[],
): { points: Point[]; changedCount: number; changedDays: Set<Day> } {
  const points: Point[] = [];
  const changedDays = new Set<Day>();
  let changedCount = 0;
  let next = 0;
  for (let index = 0; index < reports.length;) {
    const first = reports[index];
    while (next < stored.length && byTimeAndPlace(stored[next], first) < 0) points.push(stored[next++]);
    const old = next < stored.length && byTimeAndPlace(stored[next], first) === 0 ? stored[next++] : undefined;
    let point = corrected(old, first);
    while (++index < reports.length && byTimeAndPlace(reports[index], first) === 0)
      point = corrected(point, reports[index]);
    points.push(point);
    if (old?.speedKmh === point.speedKmh && old.heading === point.heading && old.isWallClock === point.isWallClock)
      continue;
    changedCount++;
    changedDays.add(utcDayOf(point.at));
  }
  return { points: points.concat(stored.slice(next)), changedCount, changedDays };
}

function corrected(
  old: Point | undefined,
  { at, latitude, longitude, speedKmh, heading, isWallClock }: PointReport,
): Point {
  return {
    at,
    latitude,
    longitude,
    speedKmh: newer(speedKmh, old?.speedKmh),
    heading: newer(heading, old?.heading),
    isWallClock,
  };
}
