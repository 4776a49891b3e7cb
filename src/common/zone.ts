import { IANAZone } from "luxon";
import { DAY_MS, MINUTE_MS, type Day, type Instant, type Stamp } from "./calendar.js";

/** The offsets of one UTC day, in milliseconds. No zone changes its clocks twice in a day. */
interface Offsets {
  day: Day;
  before: number;
  changeAt: Instant;
  after: number;
}

// Intl also knows abbreviations, and takes BST for Bangladesh.
const UNAMBIGUOUS_NAME = /\/|^(UTC|GMT|CET|EET|WET)$/i;

const zones = new Map<string, Zone>();

/** An IANA time zone. Asking Intl takes microseconds, so each day's offsets are asked for once. */
export class Zone {
  private readonly days = new Map<Day, Offsets>();
  /** Records come in order, so most questions are about the day of the last one. */
  private latest: Offsets | undefined;

  private constructor(private readonly rules: IANAZone) {}

  static named(name: string): Zone {
    const zone = zones.get(name) ?? new Zone(IANAZone.create(name));
    zones.set(name, zone);
    return zone;
  }

  /** The name in its usual letter case, or null if there is no such zone. */
  static spell(name: string): string | null {
    if (zones.has(name)) return name;
    if (!UNAMBIGUOUS_NAME.test(name) || !IANAZone.isValidZone(name)) return null;
    const { timeZone } = new Intl.DateTimeFormat("en", { timeZone: name }).resolvedOptions();
    const spelling = timeZone.toLowerCase() === name.toLowerCase() ? timeZone : name;
    Zone.named(spelling);
    return spelling;
  }

  offsetAt(instant: Instant): number {
    const { before, changeAt, after } = this.offsetsAround(instant);
    return instant < changeAt ? before : after;
  }

  dayOf(instant: Instant): Day {
    return Math.floor((instant + this.offsetAt(instant)) / DAY_MS);
  }

  today(): Day {
    return this.dayOf(Date.now());
  }

  startOf(day: Day): Instant {
    return this.instantOf({ ms: day * DAY_MS, isWallClock: true });
  }

  /** Of a wall-clock time that came twice, the first that is not before `notBefore`. One that was skipped moves forward. */
  instantOf({ ms, isWallClock }: Stamp, notBefore: Instant = -Infinity): Instant {
    if (!isWallClock) return ms;
    const byOldOffset = ms - this.offsetAt(ms - DAY_MS);
    const byNewOffset = ms - this.offsetAt(ms + DAY_MS);
    const reads = (instant: Instant): boolean => instant + this.offsetAt(instant) === ms;
    return (reads(byOldOffset) && byOldOffset >= notBefore) || !reads(byNewOffset) ? byOldOffset : byNewOffset;
  }

  wallClockAt(instant: Instant): Stamp {
    return { ms: instant + this.offsetAt(instant), isWallClock: true };
  }

  /** The moment at which the clocks change, if that is after `from` and before `until`, a day later at most. Else `until`. */
  steadyUntil(from: Instant, until: Instant): Instant {
    if (this.offsetAt(from) === this.offsetAt(until)) return until;
    const { changeAt } = this.offsetsAround(from);
    return changeAt > from && changeAt <= until ? changeAt : this.offsetsAround(until).changeAt;
  }

  private offsetsAround(instant: Instant): Offsets {
    const day = Math.floor(instant / DAY_MS);
    if (this.latest?.day === day) return this.latest;
    let offsets = this.days.get(day);
    if (!offsets) this.days.set(day, (offsets = this.lookUp(day)));
    return (this.latest = offsets);
  }

  private lookUp(day: Day): Offsets {
    const offsetAt = (minute: number): number => this.rules.offset(minute * MINUTE_MS) * MINUTE_MS;
    let [low, high] = [day, day + 1].map((edge) => (edge * DAY_MS) / MINUTE_MS);
    const [before, after] = [offsetAt(low), offsetAt(high)];
    if (before === after) return { day, before, changeAt: Infinity, after };
    while (high - low > 1) {
      const middle = Math.floor((low + high) / 2);
      if (offsetAt(middle) === before) low = middle;
      else high = middle;
    }
    return { day, before, changeAt: high * MINUTE_MS, after };
  }
}
