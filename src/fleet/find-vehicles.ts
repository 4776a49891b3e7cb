import type { QueryConfig } from "pg";
import { isPlainName } from "../common/text.js";
import { dayFrom } from "../store/sql.js";
import type { Database, Transaction } from "../store/store.js";
import type { Vehicle } from "./vehicle.js";

// Plain SQL: every request starts here, and Prisma would make two queries of it.
const FIELDS = `key, id, time_zone AS "timeZone", vehicle_type AS "vehicleType", country, device_type AS "deviceType",
    data_version AS "dataVersion",
    (SELECT json_agg(json_build_object(
       'ordinal', ordinal, 'policyholderId', policyholder_id, 'enrolledOn', ${dayFrom("enrolled_on")},
       'startIsInferred', start_is_inferred, 'withdrawnOn', ${dayFrom("withdrawn_on")},
       'basePremium', trim_scale(base_premium)::text) ORDER BY ordinal)
     FROM enrolments WHERE vehicle_key = key) AS enrolments`;

/** The subquery hides the list from the planner, which would otherwise plan anew for each length of it. */
const BY_IDS = "WHERE id = ANY((SELECT $1::text[])::text[])";

function select(database: Database, rest: string, values: unknown[], name?: string): Promise<Vehicle[]> {
  return vehiclesOf(database, { name, text: `SELECT ${FIELDS} FROM vehicles ${rest}`, values });
}

async function vehiclesOf<Row extends Vehicle>({ sql }: Database, query: QueryConfig): Promise<Row[]> {
  const { rows } = await sql.query<Row>(query);
  for (const { enrolments } of rows) {
    enrolments.forEach((enrolment, index) => (enrolment.succeededOn = enrolments[index + 1]?.enrolledOn ?? null));
  }
  return rows;
}

export async function findVehicles(database: Database, ids: readonly string[]): Promise<Map<string, Vehicle>> {
  const vehicles = await select(database, BY_IDS, [ids.filter(isPlainName)], "vehicles-by-id");
  return new Map(vehicles.map((vehicle) => [vehicle.id, vehicle]));
}

/** The same, each with one more number from an SQL expression, which saves a request its second round trip. */
export async function findVehiclesWith<Name extends string>(
  database: Database,
  ids: readonly string[],
  name: Name,
  expression: string,
): Promise<Map<string, Vehicle & Record<Name, number>>> {
  const vehicles = await vehiclesOf<Vehicle & Record<Name, number>>(database, {
    name: `vehicles-with-${name}`,
    text: `SELECT ${FIELDS}, ${expression} AS "${name}" FROM vehicles ${BY_IDS}`,
    values: [ids.filter(isPlainName)],
  });
  return new Map(vehicles.map((vehicle) => [vehicle.id, vehicle]));
}

/** Every writer of a vehicle's data starts here. Locks are taken in key order, so writers cannot deadlock. */
export async function lockVehicles(transaction: Transaction, ids: readonly string[]): Promise<Map<string, Vehicle>> {
  const { rows } = await transaction.sql.query<{ id: string }>(
    "SELECT id FROM vehicles WHERE id = ANY($1) ORDER BY key FOR NO KEY UPDATE",
    [ids.filter(isPlainName)],
  );
  // A second statement, so that it sees what the writer before us committed.
  return findVehicles(
    transaction,
    rows.map(({ id }) => id),
  );
}

export interface VehicleFilter {
  after?: string;
  /** Only vehicles that this policyholder has, or once had. */
  policyholderId?: string;
}

/** In the order of their ids. */
export function listVehicles(database: Database, count: number, filter: VehicleFilter): Promise<Vehicle[]> {
  const { after = "", policyholderId } = filter;
  return policyholderId === undefined
    ? select(database, "WHERE id > $1 ORDER BY id LIMIT $2", [after, count])
    : select(
        database,
        "WHERE id > $1 AND key IN (SELECT vehicle_key FROM enrolments WHERE policyholder_id = $3) ORDER BY id LIMIT $2",
        [after, count, policyholderId],
      );
}

/** The book in batches, in the order of the ids: all of it, or those after one id and up to another. */
export async function* everyVehicle(
  database: Database,
  batchSize: number,
  { after = "", last = null }: IdRange = {},
): AsyncGenerator<Vehicle[]> {
  for (;;) {
    const rest = "WHERE id > $1 AND ($3::text IS NULL OR id <= $3) ORDER BY id LIMIT $2";
    const vehicles = await select(database, rest, [after, batchSize, last]);
    if (vehicles.length === 0) return;
    yield vehicles;
    after = vehicles[vehicles.length - 1].id;
  }
}

export interface IdRange {
  after?: string;
  last?: string | null;
}
