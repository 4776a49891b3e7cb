import type { Day } from "../common/calendar.js";
import { remembering } from "../common/remembering.js";
import type { Database } from "../store/store.js";
import { ModelShelf } from "./plans/plan-models.js";
import { DEFAULT_PLAN_ID, requirePlan } from "./plans/plan-table.js";
import { tariffOf, unratedTariff, type Tariff, type TariffRecord } from "./tariff.js";

/** 0 until a model is promoted or a plan activated. */
export const CURRENT_SCHEDULE_ID = "(SELECT coalesce(max(schedule_id), 0) FROM schedule_entries)";

export async function currentScheduleId({ sql }: Database): Promise<number> {
  const { rows } = await sql.query<{ id: number }>(`SELECT ${CURRENT_SCHEDULE_ID} AS id`);
  return rows[0].id;
}

/** The active plans' tariffs. It never changes: each promotion, activation and rollback makes a new one. */
export class Schedule {
  /** A tariff with its models, which are loaded when they are first needed. */
  readonly ready = remembering(async (record: TariffRecord): Promise<Tariff> => ({
    ...record,
    models: await this.shelf.modelsFor(record.plan, record),
  }));

  private constructor(
    readonly id: number,
    /** In the order of their activation, so the default plan's is first. */
    readonly records: readonly TariffRecord[],
    readonly shelf: ModelShelf,
  ) {}

  /** By default, the one in force. */
  static async load(database: Database, wanted?: number): Promise<Schedule> {
    const id = wanted ?? (await currentScheduleId(database));
    const entries = await database.prisma.scheduleEntry.findMany({
      where: { scheduleId: id },
      include: { tariff: { include: { plan: true } } },
      orderBy: { position: "asc" },
    });
    const records = entries.map(({ tariff }) => tariffOf(tariff));
    if (records.length === 0) records.push(unratedTariff(await requirePlan(database, DEFAULT_PLAN_ID)));
    return new Schedule(id, records, new ModelShelf(database));
  }

  /** The default plan's, whose risk model is always the promoted one. */
  promoted(): Promise<Tariff> {
    return this.ready(this.records[0]);
  }

  /** Of the plan that started last by then and, of several, was activated last. */
  recordOn(day: Day): TariffRecord {
    let inForce = this.records[0];
    for (let index = 1; index < this.records.length; index++) {
      const startsOn = this.records[index].plan.startsOn ?? -Infinity;
      if (startsOn <= day && startsOn >= (inForce.plan.startsOn ?? -Infinity)) inForce = this.records[index];
    }
    return inForce;
  }

  on(day: Day): Promise<Tariff> {
    return this.ready(this.recordOn(day));
  }

  /** Whether a tariff prices `day` or any later one. */
  pricesFrom(record: TariffRecord, day: Day): boolean {
    return this.recordOn(Math.max(day, record.plan.startsOn ?? day)) === record;
  }
}
