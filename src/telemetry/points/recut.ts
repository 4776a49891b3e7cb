import { setImmediate as breathe } from "node:timers/promises";
import { HOUR_MS } from "../../common/calendar.js";
import type { Vehicle } from "../../fleet/vehicle.js";
import { RoadMap } from "../../roads/road-map.js";
import type { Transaction } from "../../store/store.js";
import { replaceDetectedEvents } from "../events/event-table.js";
import { revise, type Revision } from "../revise.js";
import { loadTrips } from "../trip-table.js";
import { between, isSameTrip, LONGEST_TRIP_MS, spanOf, widened, type Span, type Trip } from "../trip.js";
import { cutTrips } from "./cut-trips.js";
import { describeDrive, type Drive } from "./describe-drive.js";
import { loadPoints } from "./point-table.js";
import { countBefore, type Point } from "./point.js";

/** Well beyond how far one point can affect the cleaning of others and the search for stops. */
export const INFLUENCE_MS = 4 * HOUR_MS;

/** A vehicle, which is locked, and a span whose trips are to be cut from its points anew. */
export interface Recut {
  vehicle: Vehicle;
  /** It cuts through no stored trip. */
  span: Span;
  /** In and around the span. */
  points: readonly Point[];
  /** The stored trips whose points have been dropped, in order. They and their events stay as they are. */
  final: readonly Trip[];
}

export async function prepareRecuts(
  transaction: Transaction,
  wanted: readonly Pick<Recut, "vehicle" | "span">[],
): Promise<Recut[]> {
  const touched = wanted.map(({ vehicle: { key }, span }) => ({ key, ...span }));
  const nearby = await loadTrips(
    transaction,
    touched.map((span) => widened(span, LONGEST_TRIP_MS)),
  );
  const trips = touched.map(({ key }) => nearby.get(key)?.filter(({ fromPoints }) => fromPoints) ?? []);
  const spans = touched.map((span, index) => withWholeTrips(span, trips[index]));
  const stored = await loadPoints(
    transaction,
    spans.map((span) => widened(span, INFLUENCE_MS)),
  );
  return wanted.map(({ vehicle }, index) => {
    const [span, points] = [spans[index], stored.get(vehicle.key)!];
    const isFinal = ({ startedAt, startLatitude }: Trip): boolean =>
      startLatitude === null || points[countBefore(points, startedAt)]?.at !== startedAt;
    return { vehicle, span, points, final: trips[index].filter((trip) => startsWithin(span, trip) && isFinal(trip)) };
  });
}

/** Stores the trips, legs, events and daily aggregates that the points give. */
export async function recut(transaction: Transaction, recuts: readonly Recut[]): Promise<void> {
  if (recuts.length === 0) return;
  const map = await RoadMap.held(transaction);
  const drives: Drive[][] = [];
  for (const wanted of recuts) drives.push(await drivesOf(wanted, map));
  const revisions = recuts.map((wanted, index) =>
    revisionOf(
      wanted,
      drives[index].map(({ trip }) => trip),
    ),
  );
  await revise(transaction, revisions);
  await replaceDetectedEvents(
    transaction,
    recuts.flatMap(({ vehicle: { key }, final }, index) => {
      const events = drives[index].flatMap((drive) => drive.events);
      return between(revisions[index].span, final).map((span) => ({
        key,
        span,
        events: events.filter(({ at }) => span.from <= at && at <= span.to),
      }));
    }),
  );
}

async function drivesOf({ span, points, final }: Recut, map: RoadMap): Promise<Drive[]> {
  const drives: Drive[] = [];
  for (const track of cutTrips(points)) {
    const [startedAt, endedAt] = [track[0].at, track[track.length - 1].at];
    const isTaken = final.some((trip) => trip.startedAt < endedAt && startedAt < trip.endedAt);
    if (isTaken || !startsWithin(span, { startedAt })) continue;
    const drive = await describeDrive(track, countBefore(points, endedAt + 1) - countBefore(points, startedAt), map);
    if (drive) drives.push(drive);
    await breathe();
  }
  return drives;
}

function revisionOf({ vehicle, span, final }: Recut, fresh: readonly Trip[]): Revision {
  const finalStarts = new Set(final.map(({ startedAt }) => startedAt));
  const isReplaced = (trip: Trip): boolean =>
    trip.fromPoints && startsWithin(span, trip) && !finalStarts.has(trip.startedAt);
  return {
    vehicle,
    span: { from: span.from, to: Math.max(span.to, spanOf(fresh).to) },
    edit(stored) {
      const replaced = new Map(stored.filter(isReplaced).map((trip) => [trip.startedAt, trip]));
      const oldIfSame = (trip: Trip): Trip => {
        const old = replaced.get(trip.startedAt);
        return old && isSameTrip({ ...trip, status: old.status }, old) ? old : trip;
      };
      return [...stored.filter((trip) => !isReplaced(trip)), ...fresh.map(oldIfSame)];
    },
  };
}

function startsWithin({ from, to }: Span, { startedAt }: Pick<Trip, "startedAt">): boolean {
  return from <= startedAt && startedAt <= to;
}

/** Grows a span until it cuts through no trip, since a new point can join or lengthen those. */
function withWholeTrips<Within extends Span>(span: Within, trips: readonly Trip[]): Within {
  const grown = { ...span };
  for (const { startedAt, endedAt } of trips) {
    if (endedAt < grown.from || startedAt > grown.to) continue;
    grown.from = Math.min(grown.from, startedAt);
    grown.to = Math.max(grown.to, endedAt);
  }
  return grown;
}
