// The cheap path: SQL that decodes only the commonest spellings. It must agree with read-value.ts, which reads the rest.
import type { DecimalMark } from "../columns.js";
import type { SqlCell } from "../formats/sheet.js";
import { sqlText } from "../duckdb/sql.js";
import { FIRST_YEAR } from "../values/dates.js";
import { BOOLEAN_WORDS, NULL_WORDS } from "../values/words.js";
import type { Field } from "./fields.js";

/** Added to the milliseconds of a time that has no offset, so that one DOUBLE carries a whole `Stamp`. */
export const WALL_CLOCK_MARK = 0.5;

/** Whether `plainValue` gives text for a field. For the others it gives a DOUBLE. */
export function yieldsText({ type }: Field): boolean {
  return type === "text" || type === "keyword" || type === "decimal";
}

/** A cell's value if it is spelled plainly, or else NULL. With no mark known yet, only whole numbers are plain. */
export function plainValue(field: Field, { text, number, timestamp }: SqlCell, mark: DecimalMark | undefined): string {
  switch (field.type) {
    case "text":
      return `CASE WHEN NOT contains(${text}, 'E+') AND NOT contains(${text}, chr(0)) THEN ${text} END`;
    case "keyword":
      // Each different keyword is read later, just once. A required one must be known now not to be empty.
      return field.required ? `CASE WHEN regexp_matches(${text}, '[A-Za-z]{5}') THEN ${text} END` : text;
    case "number":
      return `${number ?? plainNumber(text, mark)}${field.factor === 1 ? "" : ` * '${field.factor}'::DOUBLE`}`;
    case "decimal": {
      const pattern = `-?(0|[1-9]\\d{0,30})${mark === "point" ? "(\\.\\d{1,30})?" : ""}`;
      return `CASE WHEN regexp_full_match(${text}, '${pattern}') THEN ${text} END`;
    }
    case "boolean": {
      const cases = [...BOOLEAN_WORDS].map(([word, value]) => `WHEN '${word}' THEN ${Number(value)}`);
      return `(CASE lower(${text}) ${cases.join(" ")} END)::DOUBLE`;
    }
    case "date":
      return `CASE WHEN ${text} LIKE '____-__-__' AND ${text} >= '${FIRST_YEAR}'
        THEN (try_cast(${text} AS DATE) - DATE '1970-01-01')::DOUBLE END`;
    case "time":
      if (!timestamp) return plainTime(text);
      return `CASE WHEN epoch_us(${timestamp.value}) >= 0
        THEN (epoch_us(${timestamp.value}) // 1000)::DOUBLE + ${timestamp.isWallClock ? WALL_CLOCK_MARK : 0} END`;
  }
}

/** Whether `value`, from `plainValue`, is all there is to know about a cell. */
export function isPlain(field: Field, { text }: SqlCell, value: string): string {
  const isRead = yieldsText(field) ? `${value} IS NOT NULL` : `coalesce(isfinite(${value}), false)`;
  if (field.required) return isRead;
  // Not IN, which becomes a join: that is slow, and free to change the order of the rows.
  const isNullWord =
    field.type === "text" ? "false" : `list_position([${NULL_WORDS.map(sqlText).join(", ")}], ${text}) IS NOT NULL`;
  return `CASE WHEN ${isRead} THEN true WHEN ${text} IS NULL THEN true ELSE ${isNullWord} END`;
}

/** Whether text is as `Sheet.rows` would give it, with no padding, quotes or formula guard to take off. */
export function isTidy(text: string): string {
  return `CASE WHEN ${text} IS NULL THEN true
    WHEN ascii(${text}) BETWEEN 48 AND 122 AND ascii(${text}) <> 61 AND ascii(right(${text}, 1)) BETWEEN 33 AND 126 THEN true
    ELSE NOT regexp_matches(${text}, '^[\\pZ\\pC"''=]|[\\pZ\\pC]$') END`;
}

function plainNumber(text: string, mark: DecimalMark | undefined): string {
  // A plus sorts before a comma, and is kept from the cast, which would read +-5 as -5.
  const checks = [`${text} >= ','`];
  // A number that the format stored as one has been given an exponent by `numberText`.
  if (mark !== "point") checks.push(`(NOT contains(${text}, '.') OR ends_with(${text}, 'e0'))`);
  const withPoint = mark === "comma" ? `replace(${text}, ',', '.')` : text;
  return `CASE WHEN ${checks.join(" AND ")} THEN try_cast(${withPoint} AS DOUBLE) END`;
}

/** The cast is lenient (it reads 01/03/24 as the year 1, and drops offsets), so it sees only shapes known to be safe. */
function plainTime(text: string): string {
  const ms = (part: string): string => `floor(epoch_us(try_cast(${part} AS TIMESTAMP)) / 1000)`;
  const matches = (pattern: string): string => `regexp_full_match(${text}, '${pattern}')`;
  const local = String.raw`(?:19|20)\d\d-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d{1,9})?`;
  const withOffset = (length: number): string =>
    `${ms(`left(${text}, -${length})`)} - (CASE ${text}[-${length}] WHEN '-' THEN -60000 ELSE 60000 END)
      * (${text}[-${length - 1}:-${length - 2}]::INTEGER * 60 + right(${text}, 2)::INTEGER)`;
  // The first case only spares the commonest spelling the cost of a pattern.
  return `CASE
    WHEN strlen(${text}) = 20 AND ${text} >= '${FIRST_YEAR}' AND NOT contains(${text}, ' ')
      THEN epoch(try_strptime(${text}, '%Y-%m-%dT%H:%M:%SZ')) * 1000
    WHEN ${matches(`${local}(?:Z|\\+00|\\+00:?00)`)} THEN ${ms(text)}
    WHEN ${matches(local)} THEN ${ms(text)} + ${WALL_CLOCK_MARK}
    WHEN ${matches(`${local}[-+](?:0\\d|1[0-4]):[0-5]\\d`)} THEN ${withOffset(6)}
    WHEN ${matches(`${local}[-+](?:0\\d|1[0-4])[0-5]\\d`)} THEN ${withOffset(5)}
    WHEN ${matches("1\\d{9}")} THEN ${text}::DOUBLE * 1000
    WHEN ${matches("1\\d{12}")} THEN ${text}::DOUBLE
    END`;
}
