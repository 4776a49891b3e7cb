import { DAY_MS, HOUR_MS, MINUTE_MS, type Day } from "../../common/calendar.js";
import { UserError } from "../../common/errors.js";
import { headerKey, type ReadOptions } from "../../files/columns.js";
import { cellText, numberText, type RawRow, type Sheet } from "../../files/formats/sheet.js";
import { findColumn } from "../../files/match-headers.js";
import { MarkEvidence, settleMark } from "../../files/values/decimal-marks.js";
import { readNumber } from "../../files/values/numbers.js";
import { readClock } from "../../files/values/times.js";
import { cite } from "../../files/wording.js";
import { startInName } from "./file-name.js";

/** The column that holds a log's time, or the two that do, and the milliseconds in 1 if it is a count. */
export interface TimeSource {
  columns: number[];
  unitMs: number;
}

export interface Timing {
  /** The first day of a log that has no dates of its own. */
  date?: Day;
  /** For one pass over one vehicle's rows, in the file's order: each row's time, as any file might write it. */
  follow(): (row: RawRow) => string;
}

/** A larger number is a Unix time. */
const LARGEST_COUNT = 1e8;

/** Works out from its first rows how a log tells the time: by dates, a clock, a count from its start, or not at all. */
export function timingOf(sheet: Sheet, source: TimeSource | undefined, sample: RawRow[], options: ReadOptions): Timing {
  const named = startInName(sheet.path, options.dateOrder);
  const start = options.start ?? named.start;
  const firstDay = (has: string): Day => options.date ?? named.date ?? refuseUndated(sheet.path, has);
  const counting = (has: string, newCounter: () => (row: RawRow) => number | string): Timing => {
    const date = firstDay(has);
    return { date, follow: () => placing(newCounter(), date, start) };
  };

  const { rate } = options;
  if (rate !== undefined)
    return counting(
      "no time",
      (rows = 0) =>
        () =>
          (rows++ * 1000) / rate,
    );
  if (!source) {
    throw new UserError(
      `${sheet.path} has no column of times; pass --column recorded_at=HEADER or, if it has none, --rate with its rows a second.`,
    );
  }

  const { columns, unitMs } = source;
  const joining =
    (parts: number[]): Timing["follow"] =>
    () =>
    ({ cells }) =>
      parts
        .map((part) => cellText(cells[part]))
        .join(" ")
        .trim();
  const texts = sample.map(joining(columns)());
  const isMostly = (test: (text: string) => unknown): boolean =>
    texts.filter(test).length > texts.filter(Boolean).length / 2;

  if (isMostly(readClock)) {
    const dates = findColumn(sheet, "date");
    if (dates !== undefined) return { follow: joining([dates, ...columns]) };
    const isStopwatch = start !== undefined && (readClock(texts[0])?.ms ?? Infinity) < MINUTE_MS;
    if (!isStopwatch) return { date: firstDay("only times of day"), follow: joining(columns) };
    return counting(
      "only elapsed time",
      () =>
        ({ cells }) =>
          readClock(cellText(cells[columns[0]]))?.ms ?? "",
    );
  }
  if (!isMostly((text) => Math.abs(readNumber(text, "point") ?? readNumber(text, "comma") ?? NaN) < LARGEST_COUNT))
    return { follow: joining(columns) };

  const [column] = columns;
  const evidence = new MarkEvidence();
  for (const { cells, line } of sample) evidence.see(numberText(cells[column]), line);
  const mark = sheet.isNumeric?.(column) ? "point" : (options.decimal ?? settleMark(sheet, evidence, [evidence]));
  return counting("only elapsed time", () => {
    const onwards = neverBack(sheet.path, headerKey(sheet.headers[column]).includes("run"));
    return ({ cells, line }) => {
      const [count, text] = [readNumber(numberText(cells[column]), mark), cellText(cells[column])];
      return count !== undefined && Math.abs(count) < LARGEST_COUNT ? onwards(count * unitMs, line, text) : text;
    };
  });
}

/** Counts run from midnight, as Car Scanner's do, unless the start is known. Text is left for the reader to judge. */
function placing(count: (row: RawRow) => number | string, date: Day, start?: number): (row: RawRow) => string {
  let origin: number | undefined;
  return (row) => {
    const ms = count(row);
    if (typeof ms === "string") return ms;
    origin ??= date * DAY_MS + (start === undefined ? 0 : start - ms);
    return new Date(Math.round(origin + ms)).toISOString().slice(0, -1);
  };
}

/** A count that began again would lay two drives over each other. An engine's run time does so at every start. */
function neverBack(path: string, isRunTime: boolean): (ms: number, line: number, text: string) => number {
  let [last, carried] = [-Infinity, 0];
  return (ms, line, text) => {
    const fall = last - ms;
    if (isRunTime && fall > 0) carried += fall + MINUTE_MS;
    else if (fall > 23 * HOUR_MS && last < DAY_MS) carried += DAY_MS;
    else if (fall > MINUTE_MS) {
      throw new UserError(
        `The time in ${path} goes back at ${cite({ line, text })}; sort the rows, or give each drive a file of its own.`,
      );
    }
    last = ms;
    return ms + carried;
  };
}

function refuseUndated(path: string, has: string): never {
  throw new UserError(`${path} has ${has}, and no date in its name; pass --date YYYY-MM-DD with the day of the drive.`);
}
