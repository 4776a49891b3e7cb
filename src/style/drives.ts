import { MINUTE_MS, type Day, type Instant } from "../common/calendar.js";
import { partDrive } from "./clusters.js";
import { WALL_CLOCK, WIDTH, type Log } from "./samples.js";
import { secondsOf } from "./seconds.js";

/** Of each second's acceleration, in g. Sums add up over drives, and give the standard deviation of them all. */
export interface Sums {
  urbanSeconds: number;
  urbanSum: number;
  urbanSquares: number;
  highwaySeconds: number;
  highwaySum: number;
  highwaySquares: number;
}

/** An unbroken run of samples within one local day. */
export interface Drive extends Sums {
  key: number;
  day: Day;
  startedAt: Instant;
  endedAt: Instant;
  isWallClock: boolean;
  separation: number | null;
}

const LONGEST_SILENCE_MS = 5 * MINUTE_MS;

/** Cuts a day's log where it falls silent. */
export function* cutDrives(log: Log): Generator<Log> {
  for (let start = 0, end = WIDTH; end <= log.length; end += WIDTH) {
    if (end < log.length && log[end] - log[end - WIDTH] <= LONGEST_SILENCE_MS) continue;
    yield log.subarray(start, end);
    start = end;
  }
}

export function measureDrive(log: Log): Omit<Drive, "key" | "day"> {
  const seconds = secondsOf(log);
  const { isHighway, separation } = partDrive(log, seconds);
  const sums = { urbanSeconds: 0, urbanSum: 0, urbanSquares: 0, highwaySeconds: 0, highwaySum: 0, highwaySquares: 0 };
  seconds.accelerationG.forEach((g, at) => {
    if (isHighway[at]) {
      sums.highwaySeconds++;
      sums.highwaySum += g;
      sums.highwaySquares += g * g;
    } else {
      sums.urbanSeconds++;
      sums.urbanSum += g;
      sums.urbanSquares += g * g;
    }
  });
  return {
    startedAt: log[0],
    endedAt: log[log.length - WIDTH],
    isWallClock: log[WALL_CLOCK] === 1,
    ...sums,
    separation,
  };
}
