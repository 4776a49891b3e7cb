import type { Database } from "../store/store.js";
import type { Job, JobKind, JobState } from "./job.js";

const SELECT = `
  SELECT id, kind, state, requested_by AS "requestedBy", created_at AS "createdAt", started_at AS "startedAt",
    finished_at AS "finishedAt", summed.*, result, error
  FROM jobs, LATERAL (
    SELECT json_build_object('stage', max(stage), 'done', sum(done), 'total', sum(total)) AS progress,
      count(*)::int AS parts, max(attempts) AS attempts
    FROM job_parts WHERE job_id = jobs.id) AS summed`;

/** `id` may be anything that a user typed. */
export async function findJob({ sql }: Database, id: number | string): Promise<Job | null> {
  if (!/^\d{1,9}$/.test(String(id))) return null;
  return (await sql.query<Job>(`${SELECT} WHERE id = $1`, [id])).rows.at(0) ?? null;
}

export interface JobFilter {
  kind?: JobKind | null;
  state?: JobState | null;
  before?: number;
}

/** Newest first. */
export async function listJobs({ sql }: Database, count: number, { kind, state, before }: JobFilter): Promise<Job[]> {
  const { rows } = await sql.query<Job>(
    `${SELECT} WHERE ($2::job_kind IS NULL OR kind = $2) AND ($3::job_state IS NULL OR state = $3)
       AND ($4::int IS NULL OR id < $4) ORDER BY id DESC LIMIT $1`,
    [count, kind, state, before],
  );
  return rows;
}

export async function countJobs({ prisma }: Database): Promise<(kind: JobKind, state: JobState) => number> {
  const groups = await prisma.job.groupBy({ by: ["kind", "state"], _count: true });
  return (kind, state) => groups.find((group) => group.kind === kind && group.state === state)?._count ?? 0;
}
