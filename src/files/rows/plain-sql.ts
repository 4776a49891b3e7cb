// The cheap path: SQL that decodes only the commonest spellings. It must agree with read-value.ts, which reads the rest.
import type { DecimalMark } from "../columns.js";
import type { SqlCell } from "../formats/sheet.js";
import { sqlText } from "../sql.js";
import { FIRST_YEAR } from "../values/dates.js";
import { BOOLEAN_WORDS, NULL_WORDS } from "../values/words.js";
import type { Field } from "./fields.js";

/** Added to the milliseconds of a time that has no offset, so that one DOUBLE carries a whole `Stamp`. */
export const WALL_CLOCK_MARK = 0.5;

/** Whether a field travels as text. The others travel as a DOUBLE. */
export function travelsAsText({ type }: Field): boolean {
  return type === "text" || type === "keyword" || type === "decimal";
}

/** A cell's value if it is spelled plainly, or else NULL. With no mark known yet, only whole numbers are plain. */
export function plainValue(field: Field, { text, number }: SqlCell, mark: DecimalMark | undefined): string {
  switch (field.type) {
    case "text":
      return `CASE WHEN NOT contains(${text}, 'E+') AND NOT contains(${text}, chr(0)) THEN ${text} END`;
    case "keyword":
      return `CASE WHEN ascii(${text}) BETWEEN 65 AND 122 AND strlen(${text}) > 4 THEN ${text} END`;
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
      return plainTime(text);
  }
}

/** Whether `value`, from `plainValue`, is all there is to know about a cell. */
export function isPlain(field: Field, { text }: SqlCell, value: string): string {
  const isRead = travelsAsText(field) ? `${value} IS NOT NULL` : `coalesce(isfinite(${value}), false)`;
  if (field.required) return isRead;
  const isNullWord = field.type === "text" ? "false" : `${text} IN (${NULL_WORDS.map(sqlText).join(", ")})`;
  return `CASE WHEN ${isRead} THEN true ELSE ${text} IS NULL OR ${isNullWord} END`;
}

/** Whether text is as `Sheet.rows` would give it, with no padding, quotes or formula guard to take off. */
export function isTidy(text: string): string {
  return `CASE WHEN ${text} IS NULL THEN true
    WHEN ascii(${text}) BETWEEN 48 AND 122 AND ascii(${text}) <> 61 AND ascii(right(${text}, 1)) BETWEEN 33 AND 126 THEN true
    ELSE NOT regexp_matches(${text}, '^[\\pZ\\pC"''=]|[\\pZ\\pC]$') END`;
}

function plainNumber(text: string, mark: DecimalMark | undefined): string {
  if (mark === "point") return `try_cast(${text} AS DOUBLE)`;
  const withPoint = mark === "comma" ? `replace(${text}, ',', '.')` : text;
  return `CASE WHEN NOT contains(${text}, '.') THEN try_cast(${withPoint} AS DOUBLE) END`;
}

/** The cast is lenient (it reads 01/03/24 as the year 1, and drops offsets), so it sees only shapes known to be safe. */
function plainTime(text: string): string {
  const ms = (part: string): string => `epoch_ms(date_trunc('millisecond', try_cast(${part} AS TIMESTAMP)))::DOUBLE`;
  const wholeMs = `epoch_ms(try_cast(${text} AS TIMESTAMP))::DOUBLE`;
  const matches = (pattern: string): string => `regexp_full_match(${text}, '${pattern}')`;
  const local = "\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d:\\d\\d(\\.\\d{1,9})?";
  const withOffset = (length: number, minutes: string): string =>
    `${ms(`left(${text}, -${length})`)} - (CASE ${text}[-${length}] WHEN '-' THEN -60000 ELSE 60000 END)
      * (${text}[-${length - 1}:-${length - 2}]::INTEGER * 60 + ${minutes})`;
  const minutes = `right(${text}, 2)::INTEGER`;
  return `CASE
    WHEN ${text} < '${FIRST_YEAR}' THEN CASE WHEN ${matches("1\\d{9}")} THEN ${text}::DOUBLE * 1000 END
    WHEN ${text} LIKE '____-__-_____:__:__Z' THEN ${wholeMs}
    WHEN ${text} LIKE '____-__-_____:__:__' THEN ${wholeMs} + ${WALL_CLOCK_MARK}
    WHEN ${matches(`${local}(Z|\\+00|\\+00:?00)`)} THEN ${ms(text)}
    WHEN ${matches(local)} THEN ${ms(text)} + ${WALL_CLOCK_MARK}
    WHEN ${matches(`${local}[-+](0\\d|1[0-4]):[0-5]\\d`)} THEN ${withOffset(6, minutes)}
    WHEN ${matches(`${local}[-+](0\\d|1[0-4])[0-5]\\d`)} THEN ${withOffset(5, minutes)}
    END`;
}
