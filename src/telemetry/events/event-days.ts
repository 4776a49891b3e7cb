import { MINUTE_MS, type Day, type DayRange, type Instant } from "../../common/calendar.js";
import type { Zone } from "../../common/zone.js";
import type { Trip } from "../trip.js";
import { distinctEvents, type Occurrence } from "./distinct-events.js";
import { EVENT_TYPES, type EventType } from "./event.js";

export type TripOutline = Pick<
  Trip,
  "startedAt" | "endedAt" | "distanceKm" | "denseKm" | "speedingCount" | "fromPoints"
> & { counts: boolean };

/** The events of one type over some days. */
export interface Counts {
  all: number;
  /** By the device itself. */
  reported: number;
  /** On the `watchedKm`, where one is known of without the device's report: by dense points, or a count of speeding. */
  watched: number;
  watchedKm: number;
}

export interface Tally extends Record<EventType, Counts> {
  drivingDays: number;
  km: number;
  /** Of `km`, those in trips that were cut from points. */
  pointsKm: number;
}

/** So many events in so many km. */
export interface Observation {
  events: number;
  km: number;
}

/** A device that reports a type of event watches all the driving. */
export function observationOf(tally: Tally, type: EventType, deviceReports: boolean): Observation {
  const { all, watched, watchedKm } = tally[type];
  return deviceReports ? { events: all, km: tally.km } : { events: watched, km: watchedKm };
}

// A day's row holds its km and its km from points, then the four `Counts` of each type.
const [ALL, REPORTED, WATCHED, WATCHED_KM] = [0, 1, 2, 3];
const WIDTH = 2 + 4 * EVENT_TYPES.length;
const COLUMN = Object.fromEntries(EVENT_TYPES.map((type, index) => [type, 2 + 4 * index]));

/** An event this close to a trip that does not count is taken to be part of it. */
const TRIP_MARGIN_MS = MINUTE_MS;

/** A vehicle's events that count, and the distance that they are set against, on each local day. */
export class EventDays {
  private readonly sums: Float64Array;

  /** Both lists are in order. A trip and its events belong to the day on which it starts. */
  constructor(
    private readonly days: DayRange,
    zone: Zone,
    trips: readonly TripOutline[],
    events: readonly Occurrence[],
  ) {
    this.sums = new Float64Array(Math.max(0, days.until - days.from) * WIDTH);
    // A trip's own count of speeding and its speeding events tell of the same thing, so the larger stands.
    const speedingSeen = new Float64Array(trips.length);
    const tripOf = tripFinder(trips);
    for (const event of distinctEvents(events)) {
      const index = tripOf(event);
      if (index === SET_ASIDE) continue;
      const trip = index === NO_TRIP ? undefined : trips[index];
      const day = zone.dayOf(trip?.startedAt ?? event.at);
      const column = COLUMN[event.type];
      if (!event.detected) this.add(day, column + REPORTED, 1);
      if (trip && event.type === "speeding") speedingSeen[index]++;
      else this.addEvents(day, column, 1, (trip?.denseKm ?? 0) > 0);
    }
    trips.forEach(({ startedAt, distanceKm, denseKm, speedingCount, fromPoints, counts }, index) => {
      if (!counts) return;
      const day = zone.dayOf(startedAt);
      const knowsSpeeding = speedingCount !== null;
      this.add(day, 0, distanceKm);
      if (fromPoints) this.add(day, 1, distanceKm);
      this.addEvents(day, COLUMN.speeding, Math.max(speedingCount ?? 0, speedingSeen[index]), knowsSpeeding);
      for (const type of EVENT_TYPES) {
        const km = type === "speeding" ? Number(knowsSpeeding) * distanceKm : Math.min(denseKm ?? 0, distanceKm);
        this.add(day, COLUMN[type] + WATCHED_KM, km);
      }
    });
  }

  /** Events on a day with no driving have no distance to be set against, and are left out. */
  over({ from, until }: DayRange): Tally {
    const { sums, days } = this;
    const total = new Float64Array(WIDTH);
    let drivingDays = 0;
    for (let day = Math.max(from, days.from); day < Math.min(until, days.until); day++) {
      const row = (day - days.from) * WIDTH;
      if (sums[row] === 0) continue;
      drivingDays++;
      for (let column = 0; column < WIDTH; column++) total[column] += sums[row + column];
    }
    const tally = { drivingDays, km: total[0], pointsKm: total[1] } as Tally;
    for (const type of EVENT_TYPES) {
      const [all, reported, watched, watchedKm] = total.subarray(COLUMN[type]);
      tally[type] = { all, reported, watched, watchedKm };
    }
    return tally;
  }

  private addEvents(day: Day, column: number, count: number, isWatched: boolean): void {
    this.add(day, column + ALL, count);
    if (isWatched) this.add(day, column + WATCHED, count);
  }

  private add(day: Day, column: number, amount: number): void {
    if (this.days.from <= day && day < this.days.until) this.sums[(day - this.days.from) * WIDTH + column] += amount;
  }
}

const NO_TRIP = -1;
const SET_ASIDE = -2;

/** For events asked in order: the index of the counted trip that each belongs to, or why there is none. */
function tripFinder(trips: readonly TripOutline[]): (event: Occurrence) => number {
  let first = 0;
  const isOver = ({ endedAt }: TripOutline, at: Instant): boolean => endedAt + TRIP_MARGIN_MS < at;
  return ({ at, detected }) => {
    while (first < trips.length && isOver(trips[first], at)) first++;
    let found = detected ? SET_ASIDE : NO_TRIP;
    for (let index = first; index < trips.length && trips[index].startedAt - TRIP_MARGIN_MS <= at; index++) {
      const trip = trips[index];
      if (isOver(trip, at) || (detected && !trip.fromPoints)) continue;
      if (!trip.counts) found = SET_ASIDE;
      else if (trip.startedAt <= at && at <= trip.endedAt) return index;
    }
    return found;
  };
}
