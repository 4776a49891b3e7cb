import type { Day, DayRange } from "../common/calendar.js";
import { periodOf, type Enrolment } from "../fleet/vehicle.js";

/** A device that says nothing for longer than this may be unplugged, so those days tell us nothing. */
export const LONGEST_OBSERVED_SILENCE = 14;

/** The days of an enrolment among the `length` before `asOf`. */
export function windowOf(enrolment: Enrolment, asOf: Day, length: number): DayRange {
  const until = Math.min(asOf, periodOf(enrolment).until);
  return { from: Math.min(until, Math.max(asOf - length, enrolment.enrolledOn ?? until)), until };
}

export function daysOf({ from, until }: DayRange): Day[] {
  const days: Day[] = [];
  for (let day = from; day < until; day++) days.push(day);
  return days;
}

/** The days of a window that have a signal, or lie in a short silence between two. `signals` are in order. */
export function observedDays(signals: readonly Day[], { from, until }: DayRange): Day[] {
  const days: Day[] = [];
  let previous = -Infinity;
  for (const signal of signals) {
    if (signal >= until) break;
    const isShortSilence = signal - previous - 1 <= LONGEST_OBSERVED_SILENCE;
    for (let day = Math.max(from, isShortSilence ? previous + 1 : signal); day <= signal; day++) days.push(day);
    previous = signal;
  }
  return days;
}
