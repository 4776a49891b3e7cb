import { DAY_MS, dateOf, utcDayOf, type Day, type Instant } from "../common/calendar.js";
import { dayFrom } from "../store/sql.js";
import type { Database } from "../store/store.js";

export interface Retention {
  /** How long positions are kept; null for good. */
  days: number | null;
  /** Positions from before this UTC day are dropped and refused. It never moves back, since trips cannot be cut from a part of their points. */
  keptFrom: Day | null;
  /** How far the dropping has come. */
  droppedBefore: Day | null;
}

/** Plain SQL, since every batch of an import asks. */
export async function readRetention({ sql }: Database): Promise<Retention> {
  const { rows } = await sql.query<Retention>({
    name: "retention",
    text: `SELECT days, ${dayFrom("kept_from")} AS "keptFrom", ${dayFrom("dropped_before")} AS "droppedBefore" FROM retention`,
  });
  const { days = null, keptFrom = null, droppedBefore = null } = rows.at(0) ?? {};
  const edges = [keptFrom, days && utcDayOf(Date.now()) - days].filter((edge) => edge !== null);
  return {
    days,
    keptFrom: edges.length > 0 ? Math.max(...edges) : null,
    droppedBefore,
  };
}

export async function saveRetentionDays(database: Database, days: number | null): Promise<void> {
  const { keptFrom } = await readRetention(database);
  const data = { days, keptFrom: keptFrom === null ? null : dateOf(keptFrom) };
  await database.prisma.retention.upsert({ where: { id: true }, create: data, update: data });
}

export async function oldestPosition(database: Database): Promise<Instant> {
  return ((await readRetention(database)).keptFrom ?? -Infinity) * DAY_MS;
}
