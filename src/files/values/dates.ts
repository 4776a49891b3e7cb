import { type Day, DAY_MS } from "../../common/calendar.js";
import type { DateOrder } from "../columns.js";

const FIRST_YEAR = 1900;
const MONTHS = "january february march april may june july august september october november december".split(" ");

const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +/i;
const YEAR_FIRST = /^(\d{4})(?:([-/.])(\d\d?)\2(\d\d?)(?!\d)|(\d\d)(\d\d))/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)/;
const DAY_THEN_NAME =
  /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[- /]?(?<name>[a-z]{3,9})\.?,?[- /]?(?<year>\d{4}|\d\d(?!:\d\d$))(?!\d)/i;
const NAME_THEN_DAY = /^(?<name>[a-z]{3,9})\.?[- ]+(?<day>\d\d?)(?:st|nd|rd|th)?,?[- ](?<year>\d{4})(?!\d)/i;

/** The day that a text begins with under each order, undefined where there is no such day, and what follows it. */
export interface WrittenDate extends Record<DateOrder, Day | undefined> {
  rest: string;
  /** Whether it might as well begin with its year, as 19-08-26 might. */
  mayBeYearFirst?: boolean;
}

export function splitDate(written: string): WrittenDate | undefined {
  const text = written.replace(WEEKDAY, "");
  let match = YEAR_FIRST.exec(text);
  if (match) {
    const day = dayOf(Number(match[1]), Number(match[3] ?? match[5]), Number(match[4] ?? match[6]));
    return { dmy: day, mdy: day, rest: text.slice(match[0].length) };
  }
  if ((match = YEAR_LAST.exec(text))) {
    const [date, first, separator, second, year] = match;
    return {
      dmy: dayOf(yearOf(year), Number(second), Number(first)),
      mdy: dayOf(yearOf(year), Number(first), Number(second)),
      rest: text.slice(date.length),
      mayBeYearFirst: separator === "-" && first.length === 2 && year.length === 2,
    };
  }
  if ((match = DAY_THEN_NAME.exec(text) ?? NAME_THEN_DAY.exec(text))) {
    const { day: dayOfMonth, name, year } = match.groups!;
    const month = MONTHS.findIndex((full) => full.startsWith(name.toLowerCase())) + 1;
    const day = dayOf(yearOf(year), month, Number(dayOfMonth));
    return { dmy: day, mdy: day, rest: text.slice(match[0].length) };
  }
  return undefined;
}

/** Two digits go by the POSIX rule. */
function yearOf(written: string): number {
  const year = Number(written);
  return written.length > 2 ? year : year + (year < 69 ? 2000 : 1900);
}

export function dayOf(year: number, month: number, day: number): Day | undefined {
  const ms = Date.UTC(year, month - 1, day);
  const exists = year >= FIRST_YEAR && month >= 1 && month <= 12 && day >= 1 && ms < Date.UTC(year, month, 1);
  return exists ? ms / DAY_MS : undefined;
}
