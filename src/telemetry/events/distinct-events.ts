import type { StoredEvent } from "./event.js";

/** Two sensors, or a left turn and a turn, report one manoeuvre this close together. */
const SAME_REPORT_MS = 2_000;
/** A device may stamp a manoeuvre at its end, where detection stamps its start. */
export const SAME_MANOEUVRE_MS = 10_000;

export type Occurrence = Pick<StoredEvent, "at" | "type" | "detected">;

/** One for each thing that happened: the device's first report of it, or else what was detected. `events` are in order. */
export function distinctEvents<Event extends Occurrence>(events: readonly Event[]): Event[] {
  const isReportedNear = (index: number, step: 1 | -1, withinMs: number): boolean => {
    const { at, type } = events[index];
    for (let near = index + step; near >= 0 && near < events.length; near += step) {
      if (Math.abs(events[near].at - at) > withinMs) break;
      if (events[near].type === type && !events[near].detected) return true;
    }
    return false;
  };
  return events.filter(({ detected }, index) =>
    detected
      ? !isReportedNear(index, -1, SAME_MANOEUVRE_MS) && !isReportedNear(index, 1, SAME_MANOEUVRE_MS)
      : !isReportedNear(index, -1, SAME_REPORT_MS),
  );
}
