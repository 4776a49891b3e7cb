// Days and instants cross to and from SQL as plain numbers, which no session's time zone or date style can change.

export const dayFrom = (date: string): string => `(${date} - date '1970-01-01')`;
export const dateFrom = (day: string): string => `(date '1970-01-01' + ${day})`;
export const instantFrom = (timestamp: string): string => `round(date_part('epoch', ${timestamp}) * 1000)`;
export const timestampFrom = (instant: string): string => `to_timestamp(${instant} / 1000)::timestamptz(3)`;

/** One array for each field, as the parameters of `unnest`. */
export function columnsOf<Row>(rows: readonly Row[], ...fields: (keyof Row)[]): unknown[][] {
  return fields.map((field) => rows.map((row) => row[field]));
}

/** What binary times and dates count from. */
export const POSTGRES_EPOCH = Date.UTC(2000, 0, 1);
