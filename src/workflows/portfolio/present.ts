import { utcDayOf, type Day } from "../../common/calendar.js";
import type { Schedule } from "../../pricing/schedule.js";
import { dateFrom } from "../../store/sql.js";

/** What a score would be made with now. */
export interface Present {
  today: Day;
  modelVersion: string | null;
  tariffId: number | null;
}

export function presentOf(schedule: Schedule): Present {
  const today = utcDayOf(Date.now());
  return { today, modelVersion: schedule.records[0].riskVersion, tariffId: schedule.recordOn(today).id };
}

/** The first three parameters of a query that uses the conditions below. */
export const parametersOf = ({ today, modelVersion, tariffId }: Present): unknown[] => [today, modelVersion, tariffId];

/** A vehicle's own day is within one of UTC's. */
export const IS_OF_ANOTHER_DAY = `(as_of NOT BETWEEN ${dateFrom("$1::int - 1")} AND ${dateFrom("$1::int + 1")})`;
export const HAS_OLD_PRICES = "(model_version IS DISTINCT FROM $2::text OR tariff_id IS DISTINCT FROM $3::int)";
