import { type Day, DAY_MS, HOUR_MS, MINUTE_MS, type Stamp } from "../../common/calendar.js";
import type { DateOrder } from "../columns.js";
import { splitDate } from "./dates.js";

const UNIX_SECONDS = /^(\d{9,10})(?:[.,](\d+?)(?:e0)?)?$/;
/** Milliseconds, microseconds or nanoseconds, which the length tells apart for the years 2001 to 2033. */
const UNIX_FINER = /^(1\d{12})(?:\d{3}){0,2}$/;

const BEFORE_CLOCK = /^(?:,?\s+(?:at\s+)?|[T_:])/i;
// Names such as CST are left out: each stands for several zones.
const ZONE = String.raw`(?<utc>Z|UTC|GMT)?\s*(?:(?<sign>[-+−])(?<zoneHours>\d\d?)(?::?(?<zoneMinutes>[0-5]\d))?)?`;
const FRACTION = String.raw`(?:[.,](?<fraction>\d+))?`;
const CLOCK = new RegExp(
  String.raw`^(?<hour>\d\d?)(?<mark>[:.])(?<minute>\d\d)(?:\k<mark>(?<second>\d\d)${FRACTION})?\s*(?:(?<half>[ap])\.?\s?m\.?)?\s*${ZONE}$`,
  "i",
);
const COMPACT_CLOCK = new RegExp(String.raw`^(?<hour>\d\d)(?<minute>\d\d)(?:(?<second>\d\d)${FRACTION})?${ZONE}$`, "i");

/** A date, with or without a time of day after it. */
export function readDate(text: string, order: DateOrder): Day | undefined {
  const date = splitDate(text);
  return date && (date.rest === "" || clockAfterDate(date.rest)) ? date[order] : undefined;
}

export function readTime(text: string, order: DateOrder): Stamp | undefined {
  const unix = UNIX_SECONDS.exec(text);
  if (unix) return { ms: Number(unix[1]) * 1000 + fractionMs(unix[2]), isWallClock: false };
  const finer = UNIX_FINER.exec(text);
  if (finer) return { ms: Number(finer[1]), isWallClock: false };

  const date = splitDate(text);
  const day = date?.[order];
  const clock = date && clockAfterDate(date.rest);
  return day === undefined || !clock ? undefined : { ms: day * DAY_MS + clock.ms, isWallClock: clock.isWallClock };
}

/** A time of day by itself, counted from midnight. */
export function readClock(text: string): Stamp | undefined {
  return text.includes(":") ? clockOf(CLOCK.exec(text)) : undefined;
}

function clockAfterDate(rest: string): Stamp | undefined {
  const text = rest.replace(BEFORE_CLOCK, "");
  // After a space, 1917 could as well be 00:19:17 with its zeros lost.
  const mayBeCompact = !/^\s+\d{4}$/.test(rest);
  return clockOf(CLOCK.exec(text) ?? (mayBeCompact ? COMPACT_CLOCK.exec(text) : null));
}

function clockOf(match: RegExpExecArray | null): Stamp | undefined {
  if (!match) return undefined;
  const { hour, minute, second = 0, fraction, half, utc, sign, zoneHours = 0, zoneMinutes = 0 } = match.groups!;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hour);
  const ms = hours * HOUR_MS + Number(minute) * MINUTE_MS + Number(second) * 1000 + fractionMs(fraction);
  if (ms > DAY_MS || Number(minute) > 59 || Number(second) > 59) return undefined;
  if ((half && Number(hour) > 12) || Number(zoneHours) > 14) return undefined;
  const offset = (sign === "+" ? 1 : -1) * (Number(zoneHours) * HOUR_MS + Number(zoneMinutes) * MINUTE_MS);
  return { ms: ms - offset, isWallClock: !utc && !sign };
}

function fractionMs(digits = ""): number {
  return Number(digits.slice(0, 3).padEnd(3, "0"));
}
