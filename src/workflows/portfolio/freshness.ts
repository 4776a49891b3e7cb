import type { Day } from "../../common/calendar.js";
import { dayFrom } from "../../store/sql.js";
import type { Database } from "../../store/store.js";
import { HAS_OLD_PRICES, IS_OF_ANOTHER_DAY, parametersOf, type Present } from "./present.js";

export interface Freshness {
  isCurrent: boolean;
  scoredAt: Date | null;
  asOf: Day | null;
  scored: number;
  unscored: number;
  withOldPrices: number;
  ofAnotherDay: number;
  withNewData: number;
}

export async function freshnessOf({ sql }: Database, present: Present): Promise<Freshness> {
  const { rows } = await sql.query<Omit<Freshness, "isCurrent">>(
    `SELECT min(scored_at) AS "scoredAt", ${dayFrom("min(as_of)")} AS "asOf",
       count(vehicle_key)::int AS scored, (count(*) - count(vehicle_key))::int AS unscored,
       count(vehicle_key) FILTER (WHERE ${HAS_OLD_PRICES})::int AS "withOldPrices",
       count(*) FILTER (WHERE ${IS_OF_ANOTHER_DAY})::int AS "ofAnotherDay",
       count(*) FILTER (WHERE scores.data_version <> vehicles.data_version)::int AS "withNewData"
     FROM vehicles LEFT JOIN scores ON vehicle_key = key`,
    parametersOf(present),
  );
  const { unscored, withOldPrices, ofAnotherDay } = rows[0];
  return { ...rows[0], isCurrent: unscored + withOldPrices + ofAnotherDay === 0 };
}

/** Of the newest rescoring, if it is not over. */
export async function rescoringProgress({ prisma }: Database): Promise<{ done: number; total: number } | null> {
  const job = await prisma.job.findFirst({ where: { kind: "rescoring" }, orderBy: { id: "desc" } });
  if (job?.state !== "queued" && job?.state !== "running") return null;
  const { _sum } = await prisma.jobPart.aggregate({ where: { jobId: job.id }, _sum: { done: true, total: true } });
  return { done: _sum.done ?? 0, total: _sum.total ?? 0 };
}
