import type { Instant } from "../common/calendar.js";
import type { Zone } from "../common/zone.js";
import { byStart, type Span, type Trip, type TripStatus } from "./trip.js";

/**
 * Decides which trips count, for those that start within `span`, which is whole local days. `trips` are in order, and
 * include all that reach into the span. A trip whose status changes is replaced by a copy.
 *
 * A trip is set aside if it overlaps one that started on an earlier day, or a longer one of its own day that stands.
 * So the outcome does not depend on the order of arrival, and no later day can change an earlier one.
 */
export function settleTrips(trips: Trip[], zone: Zone, span: Span, exclusions: readonly Span[]): void {
  let earlierDaysEnd: Instant = -Infinity;
  for (let first = 0, next = 0; first < trips.length; first = next) {
    const day = zone.dayOf(trips[first].startedAt);
    while (next < trips.length && zone.dayOf(trips[next].startedAt) <= day) next++;
    const ofDay = trips.slice(first, next).filter(({ status }) => status !== "withdrawn");

    if (span.from <= trips[first].startedAt && trips[first].startedAt <= span.to) {
      const setAside = overlapped(ofDay, earlierDaysEnd);
      for (let index = first; index < next; index++) {
        const trip = trips[index];
        const status = statusOf(trip, setAside, exclusions);
        if (status !== trip.status) trips[index] = { ...trip, status };
      }
    }
    for (const { endedAt } of ofDay) earlierDaysEnd = Math.max(earlierDaysEnd, endedAt);
  }
}

function statusOf(trip: Trip, setAside: readonly Trip[], exclusions: readonly Span[]): TripStatus {
  if (trip.status === "withdrawn") return "withdrawn";
  if (setAside.includes(trip)) return "overlapped";
  // By its middle, so that a trip rebuilt with slightly other ends is still excluded, and its neighbours are not.
  const middle = (trip.startedAt + trip.endedAt) / 2;
  return exclusions.some(({ from, to }) => from <= middle && middle <= to) ? "excluded" : "counted";
}

function overlapped(ofDay: Trip[], earlierDaysEnd: Instant): Trip[] {
  const isClear = (trip: Trip, index: number): boolean =>
    trip.startedAt >= earlierDaysEnd && (index === 0 || !overlap(trip, ofDay[index - 1]));
  if (ofDay.every(isClear)) return [];

  const standing: Trip[] = [];
  const setAside: Trip[] = [];
  for (const trip of ofDay.toSorted((a, b) => b.distanceKm - a.distanceKm || byStart(a, b))) {
    const loses = trip.startedAt < earlierDaysEnd || standing.some((other) => overlap(trip, other));
    (loses ? setAside : standing).push(trip);
  }
  return setAside;
}

function overlap(a: Trip, b: Trip): boolean {
  return (a.startedAt < b.endedAt && b.startedAt < a.endedAt) || a.startedAt === b.startedAt;
}
