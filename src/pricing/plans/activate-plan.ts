import { utcDayOf } from "../../common/calendar.js";
import { UserError } from "../../common/errors.js";
import { silently, type Progress } from "../../common/progress.js";
import { auditChange } from "../../fleet/audit.js";
import type { Store } from "../../store/store.js";
import { reschedule } from "../reschedule.js";
import type { Schedule } from "../schedule.js";
import { requirePlan, type Plan } from "./plan-table.js";

export const PLAN_STATUSES = ["inactive", "scheduled", "in-force", "superseded"] as const;
export type PlanStatus = (typeof PLAN_STATUSES)[number];

/** Today, in UTC. */
export function statusIn(schedule: Schedule, { id }: Plan): PlanStatus {
  const today = utcDayOf(Date.now());
  const record = schedule.records.findLast(({ plan }) => plan.id === id);
  if (!record) return "inactive";
  if (schedule.recordOn(today) === record) return "in-force";
  return schedule.pricesFrom(record, today) ? "scheduled" : "superseded";
}

/** Balances a plan over the book and puts it in the schedule. For one that is active already, that balances it anew. */
export async function activatePlan(store: Store, id: string, by: string, progress: Progress = silently): Promise<Plan> {
  const plan = await requirePlan(store, id);
  return reschedule(store, progress, async ({ schedule, promoted, solve }) => ({
    records: [...schedule.records, await solve(plan, promoted)],
    record: (transaction) => auditChange(transaction, by, "plan_activated", plan.id).then(() => plan),
  }));
}

/** Undoes the last activation, and gives its plan. Doing it again goes further back. */
export function rollBackPlan(store: Store, by: string): Promise<Plan> {
  return reschedule(store, silently, ({ schedule: { records } }) => {
    if (records.length === 1) throw new UserError("Only the default plan is active, so there is none to roll back.");
    const { plan } = records[records.length - 1];
    return {
      records: records.slice(0, -1),
      record: (transaction) => auditChange(transaction, by, "plan_rolled_back", plan.id).then(() => plan),
    };
  });
}
