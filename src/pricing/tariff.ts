import { RiskModel } from "../risk/risk-model.js";
import type { Database } from "../store/store.js";
import { DEFAULT_PLAN, type BookBalance, type Plan } from "./plan.js";

/** A model with the plan and balance that turn its risks into factors. It never changes. */
export interface Tariff {
  model: RiskModel;
  plan: Plan;
  book: BookBalance;
  /** The probabilities at the 1st to the 99th percentile of the book; none if it was empty. */
  percentiles: number[];
}

/** The promotion of the risk model in use. Plain SQL, because every request asks. */
export async function currentTariffId({ sql }: Database): Promise<number | null> {
  const { rows } = await sql.query<{ id: number | null }>({
    name: "current-tariff",
    text: "SELECT max(id) AS id FROM promotions WHERE kind = 'risk'",
  });
  return rows[0].id;
}

export async function loadTariff(database: Database, promotionId: number): Promise<Tariff> {
  const { promotion } = database.prisma;
  const { modelVersion, restoresId } = await promotion.findUniqueOrThrow({ where: { id: promotionId } });
  // A rollback brings back the prices as well as the model.
  const book = await database.prisma.bookBalance.findUniqueOrThrow({
    where: { promotionId: restoresId ?? promotionId },
  });
  return {
    model: await RiskModel.load(database, modelVersion),
    plan: DEFAULT_PLAN,
    book,
    percentiles: book.percentiles,
  };
}

export async function currentTariff(database: Database): Promise<Tariff | null> {
  const id = await currentTariffId(database);
  return id === null ? null : loadTariff(database, id);
}

export function percentileOf(probability: number, { percentiles }: Tariff): number | null {
  return percentiles.length > 0 ? percentiles.filter((edge) => edge < probability).length : null;
}
