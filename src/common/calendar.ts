/** A calendar day, counted from 1970-01-01. */
export type Day = number;

/** A moment, in milliseconds since 1970-01-01T00:00Z. */
export type Instant = number;

/** A time as it was written: an instant or, with no offset, a wall clock's reading counted as if it were UTC. */
export interface Stamp {
  ms: number;
  isWallClock: boolean;
}

/** Days from `from` up to, but not including, `until`. */
export interface DayRange {
  from: Day;
  until: Day;
}

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;
export const YEAR_DAYS = 365;

export function utcDayOf(instant: Instant | Date): Day {
  return Math.floor(instant.valueOf() / DAY_MS);
}

export function dateOf(day: Day): Date {
  return new Date(day * DAY_MS);
}

export function formatDay(day: Day): string {
  return dateOf(day).toISOString().slice(0, 10);
}

/** Reads YYYY-MM-DD; null for anything else, such as the 30th of February. */
export function parseDay(text: string): Day | null {
  const day = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) / DAY_MS : NaN;
  return Number.isInteger(day) && formatDay(day) === text ? day : null;
}
