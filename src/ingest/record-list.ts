import type { DayRange } from "../common/calendar.js";
import { UserError } from "../common/errors.js";
import { headerKey, type Column, type Columns } from "../files/columns.js";
import { lastVehicleKey, saveClaimExtract } from "../fleet/claims.js";
import type { Store } from "../store/store.js";
import type { IngestOptions, InputRow, Kind } from "./kind.js";
import { claims } from "./kinds/claims.js";
import { Pipeline, type Outcome } from "./pipeline.js";

const LONGEST_LIST = 20_000;

/** Stores the good items of a list, each with a field for every column of its kind's file, in one transaction. */
export async function recordList<Row extends InputRow, Accepted>(
  store: Store,
  kind: Kind<Row, Accepted>,
  items: readonly object[],
  options: IngestOptions = {},
): Promise<Outcome> {
  if (items.length > LONGEST_LIST)
    throw new UserError(`There are ${items.length} rows; send ${LONGEST_LIST} at most, or import a file.`);
  return new Pipeline(store, kind, options).commit(items.map((item, index) => rowOf(kind.columns, item, index) as Row));
}

export async function recordClaims(store: Store, items: readonly object[], covers?: DayRange): Promise<Outcome> {
  if (covers && covers.until <= covers.from)
    throw new UserError("The period that the claims cover ends before it starts.");
  const knownVehicles = await lastVehicleKey(store);
  const outcome = await recordList(store, claims, items);
  if (covers) await saveClaimExtract(store, { ...covers, lastVehicleKey: knownVehicles });
  return outcome;
}

/** The row that a file with the same values would give. */
function rowOf(columns: Columns, item: object, line: number): InputRow {
  const row: Record<string, unknown> = { line };
  for (const field in columns) {
    const column = columns[field];
    row[field] = valueOf(column, (item as Record<string, unknown>)[field]);
    if (column.required && row[field] == null) row.fault = { reason: "MISSING_VALUE", message: `${field} is empty.` };
  }
  return row as unknown as InputRow;
}

function valueOf({ type }: Column, value: unknown): unknown {
  if (value instanceof Date) return { ms: value.getTime(), isWallClock: false };
  if (typeof value !== "string") return value;
  return (type === "keyword" ? headerKey(value) : value.trim()) || null;
}
