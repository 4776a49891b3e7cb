import type { Day } from "../common/calendar.js";
import type { Enrolment } from "../fleet/vehicle.js";
import type { Database } from "../store/store.js";
import { loadBlocks, type VehicleDays } from "../telemetry/days/block-table.js";
import { signalDays, type DayBlock } from "../telemetry/days/cells.js";
import type { EventDays } from "../telemetry/events/event-days.js";
import { loadEventDays } from "../telemetry/events/load-event-days.js";
import type { Extractor } from "./extractor.js";
import { daysOf, LONGEST_OBSERVED_SILENCE, observedDays, windowOf } from "./windows.js";

/** An enrolment's driving, as it was known on each of some days. */
export interface Subject {
  key: number;
  enrolment: Enrolment;
  /** In order. Each gives a row. */
  asOfs: Day[];
}

/** How much a row of features rests on. */
export interface Evidence {
  observedDays: number;
  km: number;
  /** The last day with a signal, if there is one in the window. */
  lastSignal: Day | undefined;
}

function daysToLoad({ key, enrolment, asOfs }: Subject, windowDays: number): VehicleDays {
  // A signal just before the window may show that its first days were observed.
  const { from } = windowOf(enrolment, asOfs[0], windowDays + LONGEST_OBSERVED_SILENCE);
  return { key, from, until: windowOf(enrolment, asOfs[asOfs.length - 1], windowDays).until };
}

/** What a subject's features come from. */
export interface Driving {
  blocks: readonly DayBlock[];
  events?: EventDays;
}

/** Events are read only where a feature needs them. */
export async function loadDriving(
  database: Pick<Database, "sql">,
  { needsEvents }: Extractor,
  subjects: readonly Subject[],
  windowDays: number,
): Promise<Driving[]> {
  const requests = subjects.map((subject) => daysToLoad(subject, windowDays));
  const blocks = await loadBlocks(database, requests);
  const events = needsEvents ? await loadEventDays(database, requests) : [];
  return subjects.map((_, index) => ({ blocks: blocks[index], events: events[index] }));
}

/** Writes a subject's rows one after another, from the start of `rows`. Rates are over the observed days only. */
export function extractRows(
  extractor: Extractor,
  subject: Subject,
  { blocks, events }: Driving,
  windowDays: number,
  rows: Float32Array | Float64Array,
): Evidence[] {
  const loaded = daysToLoad(subject, windowDays);
  const signals = signalDays(blocks).filter((day) => loaded.from <= day && day < loaded.until);
  return subject.asOfs.map((asOf, index) => {
    const window = windowOf(subject.enrolment, asOf, windowDays);
    const observed = observedDays(signals, window);
    const days = extractor.basis === "rates" ? observed : daysOf(window);
    const row = rows.subarray(index * extractor.names.length);
    const km = extractor.extract(blocks, days, row);
    if (events) extractor.extractEvents(events.over(window), row);
    return { observedDays: observed.length, km, lastSignal: observed.at(-1) };
  });
}
