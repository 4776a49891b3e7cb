import { type Day, formatDay, HOUR_MS } from "../../common/calendar.js";
import { UserError } from "../../common/errors.js";
import { readClock } from "../values/times.js";
import { cite } from "../wording.js";

/** A clock that falls back by more than this has passed midnight, and by less has rows out of order. */
const MIDNIGHT_FALL_MS = 12 * HOUR_MS;

interface Log {
  day: Day;
  lastMs: number;
  isInOrder: boolean;
}

/** Gives dates to the times of a log that has none, following each vehicle over midnight. */
export class LogDays {
  private readonly logs = new Map<string, Log>();

  constructor(
    private readonly path: string,
    private readonly firstDay: Day,
  ) {}

  /** Call in the file's order. Anything but a bare time comes back as it was. */
  dated(vehicle: string, text: string, line: number): string {
    const clock = readClock(text);
    if (!clock) return text;
    const log = this.logs.get(vehicle) ?? { day: this.firstDay, lastMs: clock.ms, isInOrder: true };
    const fall = log.lastMs - clock.ms;
    if (fall > MIDNIGHT_FALL_MS) log.day++;
    else if (fall > HOUR_MS || (-fall > MIDNIGHT_FALL_MS && log.day > this.firstDay)) log.isInOrder = false;
    if (log.day > this.firstDay && !log.isInOrder) {
      throw new UserError(
        `The times in ${this.path} are out of order, so the day of ${cite({ line, text })} is unknown; sort the rows, or give each its date in place of --date.`,
      );
    }
    log.lastMs = clock.ms;
    this.logs.set(vehicle, log);
    return `${formatDay(log.day)} ${text}`;
  }
}
