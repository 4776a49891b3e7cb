import type { Prisma } from "../store/generated/client.js";
import type { Database, Transaction } from "../store/store.js";
import type { Models } from "./outlook.js";
import type { Versions } from "./plans/plan-models.js";
import { planOf, type Plan } from "./plans/plan-table.js";
import type { Book } from "./rated-book.js";

/** A plan, with the models and the balance that turn driving into factors. It never changes. */
export interface TariffRecord extends Versions {
  /** Null until it is stored. */
  id: number | null;
  plan: Plan;
  /** Null with no risk model. */
  book: Book | null;
}

export interface Tariff extends TariffRecord {
  models: Models | null;
}

/** The promotions that a tariff followed; null for a model that its plan names. */
export interface Followed {
  riskPromotionId: number | null;
  severityPromotionId: number | null;
}

export function tariffOf(row: Prisma.TariffGetPayload<{ include: { plan: true } }>): TariffRecord {
  const { id, riskVersion, severityVersion } = row;
  return { id, riskVersion, severityVersion, plan: planOf(row.plan), book: row.book as Book | null };
}

export function unratedTariff(plan: Plan): TariffRecord {
  return { id: null, plan, riskVersion: null, severityVersion: null, book: null };
}

/** The newest that matches. */
export async function findTariff({ prisma }: Database, where: Prisma.TariffWhereInput): Promise<TariffRecord | null> {
  const row = await prisma.tariff.findFirst({ where, include: { plan: true }, orderBy: { id: "desc" } });
  return row && tariffOf(row);
}

export async function storeTariff({ prisma }: Transaction, tariff: TariffRecord, followed: Followed): Promise<number> {
  const { plan, riskVersion, severityVersion, book } = tariff;
  const data = { planId: plan.id, riskVersion, severityVersion, ...followed, book: book ? { ...book } : undefined };
  return (await prisma.tariff.create({ data })).id;
}
