import { basename } from "node:path";
import type { Day } from "../../common/calendar.js";
import type { DateOrder } from "../../files/columns.js";
import { splitDate } from "../../files/values/dates.js";
import { readClock } from "../../files/values/times.js";

/** Each way to write a date in a name, and how to put it so that `splitDate` reads it. */
const DATES: [RegExp, string][] = [
  [/(?<!\d)(20\d\d)([-_. ]?)(\d\d)\2(\d\d)(?=\d{6}(?!\d)|\D|$)/, "$1-$3-$4"],
  [/(?<!\d)(20\d\d)[-_ ]([a-z]{3,9})[-_ ](\d\d?)(?!\d)/i, "$3 $2 $1"],
  [/(?<!\d)(\d\d?)[-_ ]([a-z]{3,9})[-_ ](20\d\d)(?!\d)/i, "$1 $2 $3"],
  [/(?<![a-z])([a-z]{3,9})[-_ ](\d\d?),?[-_ ](20\d\d)(?!\d)/i, "$2 $1 $3"],
  [/(?<!\d)(\d\d?)[-_.](\d\d?)[-_.](20\d\d)(?!\d)/, "$1/$2/$3"],
];
const TIME = /^[-_ T]*(\d\d)[-_.:]?(\d\d)(?:[-_.:]?(\d\d))?(?!\d)[-_ ]?([AP]M\b)?/i;

/** The day in a file's name, unless it reads both ways, and the time after it, in milliseconds after midnight. */
export function startInName(path: string, order?: DateOrder): { date?: Day; start?: number } {
  const name = basename(path);
  for (const [pattern, spelling] of DATES) {
    const match = pattern.exec(name);
    const written = match && splitDate(match[0].replace(pattern, spelling));
    const days = new Set([written?.[order ?? "dmy"], written?.[order ?? "mdy"]].filter((day) => day !== undefined));
    if (!match || days.size !== 1) continue;
    const [, hour, minute, second = "00", half = ""] = TIME.exec(name.slice(match.index + match[0].length)) ?? [];
    return { date: [...days][0], start: readClock(`${hour}:${minute}:${second}${half}`)?.ms };
  }
  return {};
}
