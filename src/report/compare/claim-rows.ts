import type { Day, DayRange } from "../../common/calendar.js";
import { chunksOf, sumOf } from "../../common/collections.js";
import { Problem } from "../../common/problem.js";
import type { Progress } from "../../common/progress.js";
import type { Outcomes } from "../../learn/dataset.js";
import { logit } from "../../learn/exposure.js";
import { mapPair, type Pair } from "../../learn/validation/head-to-head.js";
import { assess } from "../../risk/assess.js";
import type { RiskModel } from "../../risk/risk-model.js";
import { claimsPeriodOf } from "../../risk/training/checks.js";
import { within } from "../../risk/training/coverage.js";
import { forwardCutOffs, type CutOff } from "../../risk/training/cut-offs.js";
import { outcomeOver, type InsuredPeriod } from "../../risk/training/insured-periods.js";
import { rowsOf } from "../../risk/training/training-table.js";
import type { Database } from "../../store/store.js";

/** The rows that both models could rate. */
export interface ClaimRows {
  logOdds: Pair<Float64Array>;
  outcomes: Outcomes;
  vehicles: number;
  days: DayRange;
}

const PERIODS_AT_ONCE = 100;

export function claimsSince(periods: readonly InsuredPeriod[], start: Day): number {
  return sumOf(periods, ({ claimDays }) => claimDays.filter((day) => day >= start).length);
}

/** Training's cut-offs from `start` on, but each row ends where the next begins, so that no claim counts twice. */
export function cutOffsSince(period: InsuredPeriod, start: Day): CutOff[] {
  const exposed = within(period.exposed, { from: start, until: Infinity });
  const cutOffs = exposed.length > 0 ? forwardCutOffs({ ...period, exposed }) : [];
  return cutOffs
    .map(({ asOf, claims }, index) => ({
      asOf,
      claims: { from: asOf, until: cutOffs[index + 1]?.asOf ?? claims.until },
    }))
    .filter(({ claims }) => outcomeOver(period, claims).years > 0);
}

export async function scoreClaimRows(
  database: Database,
  models: Pair<RiskModel>,
  periods: readonly InsuredPeriod[],
  { start, progress }: { start: Day; progress: Progress },
): Promise<ClaimRows> {
  const logOdds: Pair<number[]> = { candidate: [], incumbent: [] };
  const [claimed, exposure, group]: number[][] = [[], [], []];
  const days = { from: Infinity, until: -Infinity };
  const vehicles = new Set<number>();
  let done = 0;
  for (const batch of chunksOf(periods, PERIODS_AT_ONCE)) {
    const rows = rowsOf(batch, (period) => cutOffsSince(period, start));
    const questions = rows.map(({ period, asOf }) => ({ vehicle: period.vehicle, asOf }));
    const candidate = await assess(database, models.candidate, questions);
    const incumbent = await assess(database, models.incumbent, questions);
    rows.forEach((row, index) => {
      const [ours, theirs] = [candidate[index], incumbent[index]];
      if (ours instanceof Problem || theirs instanceof Problem) return;
      logOdds.candidate.push(logit(ours.probability));
      logOdds.incumbent.push(logit(theirs.probability));
      const outcome = outcomeOver(row.period, row.claims);
      claimed.push(Number(outcome.claimed));
      exposure.push(outcome.years);
      group.push(row.period.vehicle.key);
      vehicles.add(row.period.vehicle.key);
      const { from, until } = claimsPeriodOf([row]);
      [days.from, days.until] = [Math.min(days.from, from), Math.max(days.until, until)];
    });
    progress("Scoring past periods", (done += batch.length), periods.length);
  }
  return {
    logOdds: mapPair(logOdds, (values) => new Float64Array(values)),
    outcomes: { claimed: new Uint8Array(claimed), exposure: new Float64Array(exposure), group: new Int32Array(group) },
    vehicles: vehicles.size,
    days,
  };
}
