import { columnsOf, dateFrom } from "../store/sql.js";
import type { Transaction } from "../store/store.js";
import type { Vehicle } from "./vehicle.js";

/** Stores blank vehicles, and gives the ids of those that no other writer had stored first. */
export async function createVehicles({ sql }: Transaction, blanks: readonly Vehicle[]): Promise<Set<string>> {
  if (blanks.length === 0) return new Set();
  // In the order of their ids, so that two writers cannot each wait for a vehicle that the other has made.
  const { rows } = await sql.query<{ id: string }>(
    `WITH made AS (
       INSERT INTO vehicles (id, time_zone) SELECT * FROM unnest($1::text[], $2::text[]) ORDER BY 1
       ON CONFLICT DO NOTHING RETURNING key, id
     ), enrolled AS (
       INSERT INTO enrolments (vehicle_key, ordinal, start_is_inferred) SELECT key, 0, true FROM made
     )
     SELECT id FROM made`,
    columnsOf(blanks, "id", "timeZone"),
  );
  return new Set(rows.map(({ id }) => id));
}

/** Writes the details and enrolments of vehicles that are locked. */
export async function updateVehicles({ sql }: Transaction, vehicles: readonly Vehicle[]): Promise<void> {
  await sql.query(
    `UPDATE vehicles SET (time_zone, vehicle_type, country, device_type) = (new.zone, new.type, new.country, new.device)
     FROM unnest($1::int[], $2::text[], $3::text[], $4::text[], $5::text[]) AS new (key, zone, type, country, device)
     WHERE vehicles.key = new.key`,
    columnsOf(vehicles, "key", "timeZone", "vehicleType", "country", "deviceType"),
  );
  const enrolments = vehicles.flatMap(({ key, enrolments }) => enrolments.map((enrolment) => ({ key, ...enrolment })));
  await sql.query("DELETE FROM enrolments WHERE vehicle_key = ANY($1)", columnsOf(vehicles, "key"));
  await sql.query(
    `INSERT INTO enrolments (vehicle_key, ordinal, policyholder_id, start_is_inferred, base_premium, enrolled_on, withdrawn_on)
     SELECT key, ordinal, holder, inferred, premium, ${dateFrom("enrolled")}, ${dateFrom("withdrawn")}
     FROM unnest($1::int[], $2::int[], $3::text[], $4::bool[], $5::numeric[], $6::int[], $7::int[])
       AS new (key, ordinal, holder, inferred, premium, enrolled, withdrawn)`,
    columnsOf(
      enrolments,
      "key",
      "ordinal",
      "policyholderId",
      "startIsInferred",
      "basePremium",
      "enrolledOn",
      "withdrawnOn",
    ),
  );
}

export async function raiseDataVersions(
  { sql }: Transaction,
  vehicles: readonly Pick<Vehicle, "key">[],
): Promise<void> {
  if (vehicles.length === 0) return;
  await sql.query(
    "UPDATE vehicles SET data_version = data_version + 1 WHERE key = ANY($1)",
    columnsOf(vehicles, "key"),
  );
}
