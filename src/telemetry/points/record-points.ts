import { DAY_MS, utcDayOf, type Day } from "../../common/calendar.js";
import { newer } from "../../common/newer.js";
import type { Vehicle } from "../../fleet/vehicle.js";
import type { Transaction } from "../../store/store.js";
import { widened } from "../trip.js";
import { setAsideMisdated } from "./misdated.js";
import { writePointDays, type PointDay } from "./point-table.js";
import { byTimeAndPlace, countBefore, type Point } from "./point.js";
import { INFLUENCE_MS, prepareRecuts, recut, type Recut } from "./recut.js";
import { roundsOf } from "./rounds.js";

/** A point as it arrives. A reading that is undefined keeps its stored value. */
export type PointReport = Omit<Point, "speedKmh" | "heading"> & Partial<Pick<Point, "speedKmh" | "heading">>;

interface Arrival {
  vehicle: Vehicle;
  records: PointReport[];
}

/** Stores points for vehicles that are locked, and cuts the trips around them anew. Gives how many were new or changed. */
export async function recordPoints(transaction: Transaction, arrivals: readonly Arrival[]): Promise<number> {
  for (const { records } of arrivals) records.sort(byTimeAndPlace);
  let changed = 0;
  for (const round of await roundsOf(transaction, arrivals)) changed += await recordRound(transaction, round);
  return changed;
}

async function recordRound(transaction: Transaction, arrivals: readonly Arrival[]): Promise<number> {
  const touched = arrivals.map(({ vehicle, records }) => ({
    vehicle,
    span: widened({ from: records[0].at, to: records[records.length - 1].at }, INFLUENCE_MS),
  }));
  const days: PointDay[] = [];
  const recuts: Recut[] = [];
  let changed = 0;
  (await prepareRecuts(transaction, touched)).forEach((stored, index) => {
    const { points, changedCount, changedDays } = merge(stored.points, arrivals[index].records);
    if (changedCount === 0) return;
    changed += changedCount;
    for (const day of changedDays) {
      const ofDay = points.slice(countBefore(points, day * DAY_MS), countBefore(points, (day + 1) * DAY_MS));
      days.push({ key: stored.vehicle.key, day, points: ofDay });
    }
    recuts.push({ ...stored, points });
  });
  await writePointDays(transaction, days);
  await recut(transaction, recuts);
  await setAsideMisdated(
    transaction,
    recuts.map(({ vehicle }) => vehicle),
  );
  return changed;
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
