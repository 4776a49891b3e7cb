import { Problem } from "../common/problem.js";
import { rateBook, type BookOptions } from "../pricing/rate-book.js";
import type { Schedule } from "../pricing/schedule.js";
import { scoreVehicles, statusOf, type Score } from "../pricing/score-vehicles.js";
import { columnsOf, dateFrom } from "../store/sql.js";
import type { Store, Transaction } from "../store/store.js";

/** Keeps each vehicle's score in `scores`, and gives how many have each status. */
export async function rescore(
  store: Store,
  schedule: Schedule,
  options: BookOptions & { jobId: number },
): Promise<Record<string, number>> {
  const statuses: Record<string, number> = {};
  for await (const ratings of rateBook(store, options, (questions) => scoreVehicles(store, schedule, questions))) {
    await store.transaction((transaction) =>
      saveScores(transaction, ratings, schedule.records[0].riskVersion, options.jobId),
    );
    for (const status of ratings.map(({ risk }) => statusOf(risk))) statuses[status] = (statuses[status] ?? 0) + 1;
  }
  return statuses;
}

/** It passes over a vehicle that was deleted meanwhile, and one that a later job has already reached. */
async function saveScores(
  { sql }: Transaction,
  ratings: readonly Score[],
  modelVersion: string | null,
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
