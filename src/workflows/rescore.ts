import { Problem } from "../common/problem.js";
import type { Rating } from "../pricing/adjustment.js";
import { rateBook, type BookOptions } from "../pricing/rate-book.js";
import type { RiskModel } from "../risk/risk-model.js";
import { columnsOf, dateFrom } from "../store/sql.js";
import type { Store, Transaction } from "../store/store.js";
import { statusOf } from "./write-scores.js";

/** Keeps each vehicle's score in `scores`, and gives how many have each status. */
export async function rescore(
  store: Store,
  model: RiskModel | undefined,
  options: BookOptions & { jobId: number },
): Promise<Record<string, number>> {
  const statuses: Record<string, number> = {};
  for await (const ratings of rateBook(store, model, options)) {
    await store.transaction((transaction) => saveScores(transaction, ratings, model?.version, options.jobId));
    for (const status of ratings.map(({ risk }) => statusOf(risk))) statuses[status] = (statuses[status] ?? 0) + 1;
  }
  return statuses;
}

/** It passes over a vehicle that was deleted meanwhile, and one that a later job has already reached. */
async function saveScores(
  { sql }: Transaction,
  ratings: readonly Rating[],
  modelVersion: string | undefined,
  jobId: number,
): Promise<void> {
  const scores = ratings.map(({ vehicle: { key, dataVersion }, asOf, risk }) => ({
    ...{ key, dataVersion, asOf },
    status: statusOf(risk),
    probability: risk instanceof Problem ? null : risk.probability,
  }));
  await sql.query(
    `INSERT INTO scores (vehicle_key, status, probability, data_version, as_of, model_version, job_id)
     SELECT key, status, probability, new.data_version, ${dateFrom("day")}, $6::text, $7::int
     FROM unnest($1::int[], $2::text[], $3::float8[], $4::int[], $5::int[]) AS new (key, status, probability, data_version, day)
     JOIN vehicles USING (key) ORDER BY key FOR KEY SHARE OF vehicles
     ON CONFLICT (vehicle_key) DO UPDATE SET (status, probability, data_version, as_of, model_version, job_id) =
       (excluded.status, excluded.probability, excluded.data_version, excluded.as_of, excluded.model_version, excluded.job_id)
     WHERE scores.job_id <= excluded.job_id`,
    [...columnsOf(scores, "key", "status", "probability", "dataVersion", "asOf"), modelVersion, jobId],
  );
}
