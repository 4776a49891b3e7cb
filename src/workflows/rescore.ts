import { Problem, ProblemCode } from "../common/problem.js";
import type { Progress } from "../common/progress.js";
import { rateBook, type BookOptions } from "../pricing/rate-book.js";
import { Schedule } from "../pricing/schedule.js";
import { scoreVehicles, statusOf, type Score } from "../pricing/score-vehicles.js";
import { columnsOf, dateFrom } from "../store/sql.js";
import type { Store, Transaction } from "../store/store.js";

const COLUMNS = [
  ...["status", "probability", "data_version", "as_of", "factor", "base_premium", "premium", "tariff_id"],
  ...["model_version", "job_id", "scored_at"],
];
const UNPRICED = { factor: null, basePremium: null, premium: null };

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

/** The whole book, here and now, as if by the last job that reached it. */
export async function rescoreWithoutJob(store: Store, progress?: Progress): Promise<void> {
  const { _max } = await store.prisma.score.aggregate({ _max: { jobId: true } });
  await rescore(store, await Schedule.load(store), { jobId: _max.jobId ?? 0, progress });
}

/** It passes over a vehicle that was deleted meanwhile, and one that a later job has already reached. */
async function saveScores(
  { sql }: Transaction,
  ratings: readonly Score[],
  modelVersion: string | null,
  jobId: number,
): Promise<void> {
  const scores = ratings.map(({ vehicle: { key, dataVersion }, asOf, risk, adjustment }) => {
    const { factor, basePremium, premium } =
      adjustment.notRated?.code === ProblemCode.NOT_ENROLLED ? UNPRICED : adjustment;
    return {
      ...{ key, dataVersion, asOf, factor, basePremium, premium },
      status: statusOf(risk),
      probability: risk instanceof Problem ? null : risk.probability,
      tariffId: adjustment.tariff.id,
    };
  });
  await sql.query(
    `INSERT INTO scores (vehicle_key, ${COLUMNS.join()})
     SELECT key, status, probability, new.data_version, ${dateFrom("day")}, factor, base_premium, premium, tariff_id,
       $10::text, $11::int, now()
     FROM unnest($1::int[], $2::text[], $3::float8[], $4::int[], $5::int[], $6::numeric[], $7::numeric[], $8::numeric[], $9::int[])
       AS new (key, status, probability, data_version, day, factor, base_premium, premium, tariff_id)
     JOIN vehicles USING (key) ORDER BY key FOR KEY SHARE OF vehicles
     ON CONFLICT (vehicle_key) DO UPDATE SET ${COLUMNS.map((name) => `${name} = excluded.${name}`).join()}
     WHERE scores.job_id <= excluded.job_id`,
    [
      ...columnsOf(scores, "key", "status", "probability", "dataVersion", "asOf"),
      ...columnsOf(scores, "factor", "basePremium", "premium", "tariffId"),
      modelVersion,
      jobId,
    ],
  );
}
