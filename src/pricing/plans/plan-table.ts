import { dateOf, utcDayOf, type Day } from "../../common/calendar.js";
import { UserError } from "../../common/errors.js";
import type { Plan as Row } from "../../store/generated/client.js";
import type { Database } from "../../store/store.js";
import type { Terms } from "./terms.js";

export const DEFAULT_PLAN_ID = 0;

export interface Plan extends Terms {
  id: number;
  name: string;
  /** Null for the default plan, which covers every date. */
  startsOn: Day | null;
  draftedBy: string;
  draftedAt: Date;
}

export function planOf({ terms, startsOn, ...row }: Row): Plan {
  return { ...(terms as unknown as Terms), ...row, startsOn: startsOn && utcDayOf(startsOn) };
}

export async function storePlan({ prisma }: Database, plan: Omit<Plan, "id" | "draftedAt">): Promise<Plan> {
  const { name, startsOn, draftedBy, ...terms } = plan;
  return planOf(await prisma.plan.create({ data: { name, startsOn: dateOf(startsOn!), draftedBy, terms } }));
}

export async function findPlan({ prisma }: Database, id: string | number): Promise<Plan | null> {
  const row = /^\d{1,9}$/.test(String(id)) ? await prisma.plan.findUnique({ where: { id: Number(id) } }) : null;
  return row && planOf(row);
}

export async function requirePlan(database: Database, id: string | number): Promise<Plan> {
  const plan = await findPlan(database, id);
  if (plan) return plan;
  throw new UserError(`There is no plan ${id}; "telerisk plans list" shows their ids.`);
}

/** Newest first. */
export async function listPlans({ prisma }: Database, count?: number, before?: number): Promise<Plan[]> {
  return (await prisma.plan.findMany({ where: { id: { lt: before } }, orderBy: { id: "desc" }, take: count })).map(
    planOf,
  );
}
