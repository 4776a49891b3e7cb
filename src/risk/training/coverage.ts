import type { Day, DayRange } from "../../common/calendar.js";
import { sumOf } from "../../common/collections.js";
import type { ClaimExtract } from "../../fleet/claims.js";

/** Claims are reported late, so an extract's last days are not yet complete. */
export const REPORTING_DAYS = 60;

/**
 * The days, in order and apart, on which a vehicle's claims are completely known on `asOf`. `extracts` are in order
 * of their starts. One that is soon followed by another keeps its last days: the next brings their late reports.
 */
export function completeDays(extracts: readonly ClaimExtract[], vehicleKey: number, asOf: Day): DayRange[] {
  const merged: DayRange[] = [];
  for (const { from, until, lastVehicleKey } of extracts) {
    if (vehicleKey > lastVehicleKey || from >= asOf) continue;
    const last = merged.at(-1);
    if (last && from <= last.until) last.until = Math.max(last.until, Math.min(until, asOf));
    else merged.push({ from, until: Math.min(until, asOf) });
  }
  let [nextStart, limit] = [Infinity, Infinity];
  for (const range of merged.toReversed()) {
    if (nextStart - range.until > REPORTING_DAYS) limit = range.until - REPORTING_DAYS;
    nextStart = range.from;
    range.until = Math.min(range.until, limit);
  }
  return merged.filter(({ from, until }) => from < until);
}

export function within(ranges: readonly DayRange[], limits: DayRange): DayRange[] {
  return ranges
    .map(({ from, until }) => ({ from: Math.max(from, limits.from), until: Math.min(until, limits.until) }))
    .filter(({ from, until }) => from < until);
}

export function dayCount(ranges: readonly DayRange[]): number {
  return sumOf(ranges, ({ from, until }) => until - from);
}

export function includesDay(ranges: readonly DayRange[], day: Day): boolean {
  return ranges.some(({ from, until }) => from <= day && day < until);
}
