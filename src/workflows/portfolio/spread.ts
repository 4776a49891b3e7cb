import type { Database } from "../../store/store.js";

export interface Step {
  from: number;
  to: number;
  vehicles: number;
}

export interface Totals {
  statuses: { status: string; vehicles: number }[];
  meanProbability: number | null;
  basePremium: string;
  premium: string;
}

const THOUSANDTHS = [1, 2, 5, 10, 20, 25, 50, 100, 200];
const MOST_STEPS = 40;

/** Over the rated vehicles, in equal steps of a round size. */
export async function spreadOf({ sql }: Database, figure: "probability" | "factor"): Promise<Step[]> {
  const { rows } = await sql.query<{ thousandths: number; vehicles: number }>(
    `SELECT floor(${figure} * 1000)::int AS thousandths, count(*)::int AS vehicles
     FROM scores WHERE status = 'RATED' AND ${figure} IS NOT NULL GROUP BY 1 ORDER BY 1`,
  );
  if (rows.length === 0) return [];
  const [lowest, highest] = [rows[0].thousandths, rows.at(-1)!.thousandths];
  const size = THOUSANDTHS.find((each) => (highest - lowest) / each < MOST_STEPS) ?? 1000;
  const first = Math.floor(lowest / size);
  const steps = Array.from({ length: Math.floor(highest / size) - first + 1 }, (_, index) => ({
    from: ((first + index) * size) / 1000,
    to: ((first + index + 1) * size) / 1000,
    vehicles: 0,
  }));
  for (const { thousandths, vehicles } of rows) steps[Math.floor(thousandths / size) - first].vehicles += vehicles;
  return steps;
}

export async function totalsOf({ sql }: Database): Promise<Totals> {
  const { rows } = await sql.query<Totals>(
    `SELECT coalesce(json_agg(json_build_object('status', status, 'vehicles', vehicles) ORDER BY vehicles DESC, status), '[]') AS statuses,
       max(mean) FILTER (WHERE status = 'RATED') AS "meanProbability",
       round(coalesce(sum(base_premium), 0), 2)::text AS "basePremium", round(coalesce(sum(premium), 0), 2)::text AS premium
     FROM (SELECT status, count(*) AS vehicles, avg(probability) AS mean, sum(base_premium) AS base_premium, sum(premium) AS premium
           FROM scores GROUP BY status) AS by_status`,
  );
  return rows[0];
}
