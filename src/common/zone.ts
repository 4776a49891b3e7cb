import { IANAZone } from "luxon";
import { DAY_MS, MINUTE_MS, type Day, type Instant, type Stamp } from "./calendar.js";

/** A time in which the clocks do not change, and their offset in milliseconds. */
interface Stretch {
  from: Instant;
  until: Instant;
  offset: number;
}

const SEASON_MS = 32 * DAY_MS;

// Intl also knows abbreviations, and takes BST for Bangladesh.
const UNAMBIGUOUS_NAME = /\/|^(UTC|GMT|CET|EET|WET)$/i;

const zones = new Map<string, Zone>();

/** An IANA time zone. Asking Intl takes microseconds, so each season's offsets are asked for once. */
export class Zone {
  private readonly seasons = new Map<number, Stretch[]>();
  /** Records come in order, so most questions are about the stretch of the last one. */
  private latest: Stretch = { from: Infinity, until: Infinity, offset: 0 };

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
    const { latest } = this;
    return latest.from <= instant && instant < latest.until ? latest.offset : this.stretchAt(instant).offset;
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
    const offset = this.offsetAt(from);
    if (offset === this.offsetAt(until)) return until;
    const end = this.stretchAt(from).until;
    return this.offsetAt(end) === offset ? this.stretchAt(end).until : end;
  }

  private stretchAt(instant: Instant): Stretch {
    const season = Math.floor(instant / SEASON_MS);
    let stretches = this.seasons.get(season);
    if (!stretches) this.seasons.set(season, (stretches = this.lookUp(season * SEASON_MS)));
    return (this.latest = stretches.find(({ until }) => instant < until) ?? { from: NaN, until: NaN, offset: NaN });
  }

  /** A day at a time, since no zone changes its clocks twice in one. */
  private lookUp(start: Instant): Stretch[] {
    const offsetAt = (instant: Instant): number => this.rules.offset(instant) * MINUTE_MS;
    const stretches = [{ from: start, until: start + SEASON_MS, offset: offsetAt(start) }];
    for (let day = 1; day * DAY_MS <= SEASON_MS; day++) {
      const last = stretches[stretches.length - 1];
      let [low, high] = [start + (day - 1) * DAY_MS, start + day * DAY_MS];
      const offset = offsetAt(high);
      if (offset === last.offset) continue;
      while (high - low > MINUTE_MS) {
        const middle = Math.floor((low + high) / 2 / MINUTE_MS) * MINUTE_MS;
        if (offsetAt(middle) === last.offset) low = middle;
        else high = middle;
      }
      stretches.push({ from: high, until: last.until, offset });
      last.until = high;
    }
    return stretches;
  }
}
