// The commonest spellings of numbers and times, straight from their bytes. Each reader gives NaN for any other, and must
// agree with numbers.ts and times.ts, which read them all.
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../common/calendar.js";
import type { DecimalMark } from "../columns.js";
import { dayOf } from "./dates.js";

/** Added to the milliseconds of a time that has no offset, so that one number carries a whole `Stamp`. */
export const WALL_CLOCK_MARK = 0.5;

const [SPACE, PLUS, COMMA, MINUS, POINT, ZERO, COLON, T, Z] = Buffer.from(" +,-.0:TZ");
/** Up to so many digits and their power of ten are both exact, and so their quotient is rounded only once. */
const EXACT_DIGITS = 15;
const POWERS = Float64Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));
const SCIENTIFIC = /^-?\d{1,30}(?:\.\d{1,30})?e[-+]?\d\d?$/i;

/** With no mark known yet, a number with a fraction is plain only if it has an exponent. */
export function plainNumber(bytes: Buffer, start: number, end: number, mark: DecimalMark | undefined): number {
  const markByte = mark === "point" ? POINT : mark === "comma" ? COMMA : ZERO;
  const first = bytes[start] === MINUS ? start + 1 : start;
  let digits = 0;
  let markAt = end;
  for (let at = first; at < end; at++) {
    const digit = bytes[at] - ZERO;
    if (digit >= 0 && digit <= 9) digits = 10 * digits + digit;
    else if (bytes[at] === markByte && markAt === end && at > first && at < end - 1) markAt = at;
    else return scientific(bytes.toString("latin1", start, end));
  }
  if (first >= end || end - first > 4 * EXACT_DIGITS) return NaN;
  if (end - first > EXACT_DIGITS) return Number(bytes.toString("latin1", start, end).replace(",", "."));
  const size = markAt === end ? digits : digits / POWERS[end - markAt - 1];
  return first > start ? -size : size;
}

/** How many digits follow the point that a plain number ends with. */
export function plainPlaces(bytes: Buffer, start: number, end: number): number {
  let at = end - 1;
  while (at > start && bytes[at] >= ZERO && bytes[at] <= ZERO + 9) at--;
  return bytes[at] === POINT ? end - 1 - at : 0;
}

function scientific(text: string): number {
  return SCIENTIFIC.test(text) ? Number(text) : NaN;
}

/** NaN unless they are all digits. */
function digitsAt(bytes: Buffer, start: number, count: number): number {
  let value = 0;
  for (let at = start; at < start + count; at++) {
    const digit = bytes[at] - ZERO;
    if (!(digit >= 0 && digit <= 9)) return NaN;
    value = 10 * value + digit;
  }
  return value;
}

/** Neighbouring rows mostly have the same date. */
const latest = { date: NaN, day: NaN };

/** Such as 2019-08-26. */
export function plainDate(bytes: Buffer, start: number, end: number): number {
  if (end - start !== 10 || bytes[start + 4] !== MINUS || bytes[start + 7] !== MINUS) return NaN;
  const year = digitsAt(bytes, start, 4);
  const month = digitsAt(bytes, start + 5, 2);
  const day = digitsAt(bytes, start + 8, 2);
  const date = (year * 100 + month) * 100 + day;
  if (date !== latest.date) Object.assign(latest, { date, day: dayOf(year, month, day) ?? NaN });
  return latest.day;
}

/** Such as 2019-08-26T19:17:27.5+02:00, or seconds or milliseconds since 1970. */
export function plainTime(bytes: Buffer, start: number, end: number): number {
  const length = end - start;
  if (length < 19) {
    const isUnix = (length === 10 || length === 13) && bytes[start] === ZERO + 1;
    return isUnix ? digitsAt(bytes, start, length) * POWERS[13 - length] : NaN;
  }
  if ((bytes[start + 10] !== T && bytes[start + 10] !== SPACE) || bytes[start + 13] !== COLON) return NaN;
  const hour = digitsAt(bytes, start + 11, 2);
  const minute = digitsAt(bytes, start + 14, 2);
  const second = digitsAt(bytes, start + 17, 2);
  if (!(hour < 24 && minute < 60 && second < 60) || bytes[start + 16] !== COLON) return NaN;
  let ms = plainDate(bytes, start, start + 10) * DAY_MS + hour * HOUR_MS + minute * MINUTE_MS + second * 1000;

  let at = start + 19;
  if (at < end && bytes[at] === POINT) {
    const first = ++at;
    while (at < end && digitsAt(bytes, at, 1) >= 0) at++;
    const places = Math.min(at - first, 3);
    ms += places > 0 ? digitsAt(bytes, first, places) * POWERS[3 - places] : NaN;
  }
  return at === end ? ms + WALL_CLOCK_MARK : ms - offsetOf(bytes, at, end);
}

/** Z, +02, +0200 or +02:00. */
function offsetOf(bytes: Buffer, start: number, end: number): number {
  const length = end - start;
  if (length === 1) return bytes[start] === Z ? 0 : NaN;
  const sign = bytes[start] === PLUS ? 1 : bytes[start] === MINUS ? -1 : NaN;
  const hasMinutes = length === 5 || (length === 6 && bytes[start + 3] === COLON);
  const hours = digitsAt(bytes, start + 1, 2);
  const minutes = hasMinutes ? digitsAt(bytes, end - 2, 2) : length === 3 ? 0 : NaN;
  return hours <= 14 && minutes < 60 ? sign * (hours * HOUR_MS + minutes * MINUTE_MS) : NaN;
}
