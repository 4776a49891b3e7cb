import type { Day, Stamp } from "../common/calendar.js";

/** What each type of column is read as. */
export interface ValueTypes {
  /** Trimmed, and never a number: 007 is not 7. */
  text: string;
  /** In the normal form of `headerKey`: "Extra-Urban" is "extraurban". */
  keyword: string;
  number: number;
  /** Exact and plain, such as "1234.50". */
  decimal: string;
  boolean: boolean;
  date: Day;
  time: Stamp;
}

export interface Column {
  /** Ours, such as "distance_km". */
  header: string;
  type: keyof ValueTypes;
  required?: true;
  /** Other headers that mean the same. Ours wins if both are there. */
  aliases?: readonly string[];
  /** Other headers and their factor, such as `{ distance_mi: 1.609344 }`. */
  units?: Readonly<Record<string, number>>;
  /** Plausible values: only a hint, which may settle whether 1,234 is a decimal. */
  range?: readonly [number, number];
}

/** Keyed by the row's field name. */
export type Columns = Record<string, Column>;

export interface Fault {
  reason: "MISSING_VALUE" | "BAD_NUMBER" | "BAD_TIME" | "BAD_VALUE" | "MALFORMED_ROW";
  message: string;
}

/**
 * An optional field is null for an empty cell, and undefined when the file has no such column.
 * The fields of a row with a fault are not to be trusted.
 */
export type RowOf<C extends Columns> = { line: number; fault?: Fault } & {
  -readonly [Name in keyof C]: C[Name] extends { required: true }
    ? ValueTypes[C[Name]["type"]]
    : ValueTypes[C[Name]["type"]] | null | undefined;
};

export type DateOrder = "dmy" | "mdy";
export type DecimalMark = "point" | "comma";

export interface ReadOptions {
  /** Each "ours=theirs" or "ours=DATE+TIME". Ours may be a unit's header, as in "speed_mph=speed". */
  column?: string[];
  /** The names of the columns of a file that has none. */
  header?: string[];
  encoding?: string;
  dateOrder?: DateOrder;
  /** The first day of a log that has only times. */
  date?: Day;
  /** When an OBD log that has no clock began, in milliseconds after midnight. */
  start?: number;
  /** The rows a second of an OBD log that holds no time. */
  rate?: number;
  decimal?: DecimalMark;
  sheet?: string;
  /** By our header, the value of a column that the file lacks. */
  constants?: Record<string, string>;
}

/** The normal form by which names are matched: lower case, with no spaces or punctuation. */
export function headerKey(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]/gu, "");
}
