import type { Day } from "../../common/calendar.js";
import { UserError } from "../../common/errors.js";
import { isPlainName, LONGEST_ID } from "../../common/text.js";
import { dayFrom } from "../../store/sql.js";
import type { Database } from "../../store/store.js";
import { HAS_OLD_PRICES, IS_OF_ANOTHER_DAY, parametersOf, type Present } from "./present.js";

export const ORDERS = ["id", "probability", "factor", "premium"] as const;
export type Order = (typeof ORDERS)[number];

export const UNSCORED = "UNSCORED";

export interface Entry {
  key: number;
  id: string;
  vehicleType: string | null;
  status: string;
  probability: number | null;
  factor: string | null;
  premium: string | null;
  asOf: Day | null;
  isStale: boolean;
}

export interface Listing {
  search?: string | null;
  status?: string | null;
  orderBy: Order;
  descending: boolean;
}

/** Among the vehicles that have the figure, or else among those that follow by id. */
export type Place = { figure: string; key: number } | { id: string };

export function placeOf(entry: Entry, orderBy: Order): Place {
  const figure = orderBy === "id" ? null : entry[orderBy];
  return figure === null ? { id: entry.id } : { figure: String(figure), key: entry.key };
}

/** Vehicles without the figure come last either way. Each of the two runs is read along an index. */
export async function listEntries(
  database: Database,
  present: Present,
  listing: Listing,
  count: number,
  after?: Place,
): Promise<Entry[]> {
  const { orderBy, descending } = listing;
  const [direction, beyond] = descending ? ["DESC", "<"] : ["ASC", ">"];
  const query = (): EntryQuery => new EntryQuery(database, present, listing);
  const afterId = after && "id" in after ? after.id : undefined;

  if (orderBy === "id") {
    const byId = query();
    if (afterId !== undefined) byId.where(`id ${beyond} ${byId.bind(afterId)}`);
    return byId.run(`id ${direction}`, count);
  }

  let entries: Entry[] = [];
  if (afterId === undefined) {
    const byFigure = query().where(`${orderBy} IS NOT NULL`);
    if (after && "figure" in after)
      byFigure.where(
        `(${orderBy}, vehicle_key) ${beyond} (${byFigure.bind(after.figure)}, ${byFigure.bind(after.key)})`,
      );
    entries = await byFigure.run(`scores.${orderBy} ${direction}, vehicle_key ${direction}`, count);
    if (entries.length === count) return entries;
  }
  const rest = query().where(`${orderBy} IS NULL`);
  if (afterId !== undefined) rest.where(`id > ${rest.bind(afterId)}`);
  return [...entries, ...(await rest.run("id", count - entries.length))];
}

class EntryQuery {
  private readonly conditions = ["true"];
  private readonly values: unknown[];

  constructor(
    private readonly database: Database,
    present: Present,
    { search, status }: Listing,
  ) {
    this.values = parametersOf(present);
    if (status) this.where(status === UNSCORED ? "vehicle_key IS NULL" : `status = ${this.bind(status)}`);
    const text = search?.trim();
    if (!text) return;
    if (!isPlainName(text)) throw new UserError(`search must be printable text of up to ${LONGEST_ID} characters.`);
    const held = `ARRAY(SELECT vehicle_key FROM enrolments WHERE policyholder_id = ${this.bind(text)})`;
    this.where(`(id ILIKE ${this.bind(`%${text.replace(/[\\%_]/g, "\\$&")}%`)} OR key = ANY(${held}))`);
  }

  bind(value: unknown): string {
    return `$${this.values.push(value)}`;
  }

  where(condition: string): this {
    this.conditions.push(condition);
    return this;
  }

  async run(order: string, count: number): Promise<Entry[]> {
    const { rows } = await this.database.sql.query<Entry>(
      `SELECT key, id, vehicle_type AS "vehicleType", coalesce(status, '${UNSCORED}') AS status, probability,
         factor::text, premium::text, ${dayFrom("as_of")} AS "asOf",
         vehicle_key IS NOT NULL AND (${HAS_OLD_PRICES} OR ${IS_OF_ANOTHER_DAY}) AS "isStale"
       FROM vehicles LEFT JOIN scores ON vehicle_key = key
       WHERE ${this.conditions.join(" AND ")} ORDER BY ${order} LIMIT ${this.bind(count)}`,
      this.values,
    );
    return rows;
  }
}
