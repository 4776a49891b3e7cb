import { type DateOrder, type DecimalMark, type Fault, headerKey, type ValueTypes } from "../columns.js";
import { plainDecimal, readNumber } from "../values/numbers.js";
import { readClock, readDate, readTime } from "../values/times.js";
import { BOOLEAN_WORDS, meansNull } from "../values/words.js";
import { quote } from "../wording.js";
import type { Field } from "./fields.js";

export type Value = ValueTypes[keyof ValueTypes];

/** What a spreadsheet makes of a long id. Its last digits are gone, so different ids may have become one. */
const ROUNDED_ID = /^\d[.,]\d+E\+\d\d$/;
/** Counted from 1900 or from 1904, which is four years' difference. */
const DAY_NUMBER = /^\d{5}([.,]\d+)?$/;

/** A cell's value in any spelling; null if it is empty, and undefined if it cannot be read. */
export function readValue(field: Field, text: string, mark: DecimalMark, order: DateOrder): Value | null | undefined {
  if (field.type === "text" ? text === "" : meansNull(text)) return null;
  switch (field.type) {
    case "text":
      return ROUNDED_ID.test(text) || text.includes("\0") ? undefined : text;
    case "keyword":
      return readKeyword(text);
    case "number": {
      const value = (readNumber(text, mark) ?? NaN) * field.factor;
      return Number.isFinite(value) ? value : undefined;
    }
    case "decimal":
      return plainDecimal(text, mark);
    case "boolean":
      return BOOLEAN_WORDS.get(text.toLowerCase());
    case "date":
      return readDate(text, order);
    case "time":
      return readTime(text, order);
  }
}

export function readKeyword(text: string): string | null {
  return meansNull(text) ? null : headerKey(text) || null;
}

export function missingValue({ header }: Field): Fault {
  return { reason: "MISSING_VALUE", message: `${header} is empty` };
}

export function badValue({ header, type }: Field, text: string, mark: DecimalMark, order: DateOrder): Fault {
  const fault = (reason: Fault["reason"], problem: string): Fault => ({
    reason,
    message: `${header} ${quote(text)} ${problem}`,
  });
  if ((type === "date" || type === "time") && DAY_NUMBER.test(text)) {
    return fault("BAD_TIME", "is a spreadsheet's day number (format the column as dates)");
  }
  switch (type) {
    case "number":
    case "decimal": {
      const hasOtherMark = readNumber(text, mark === "point" ? "comma" : "point") !== undefined;
      return fault(
        "BAD_NUMBER",
        hasOtherMark ? `is not a number with a decimal ${mark} (see --decimal)` : "is not a number",
      );
    }
    case "date":
      return fault("BAD_TIME", "is not a date, such as 2019-08-26");
    case "time":
      if (readClock(text)) return fault("BAD_TIME", "has no date (pass --date, or --column with DATE+TIME)");
      if (readDate(text, order) !== undefined) return fault("BAD_TIME", "has no time of day");
      return fault("BAD_TIME", "is not a time, such as 2019-08-26T19:17:27Z");
    case "boolean":
      return fault("BAD_VALUE", "is neither yes nor no");
    default:
      return fault(
        "BAD_VALUE",
        ROUNDED_ID.test(text) ? "was rounded by a spreadsheet (export it as text)" : "has a NUL character",
      );
  }
}
