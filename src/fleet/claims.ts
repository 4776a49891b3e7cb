import { dateOf, utcDayOf, type Day, type DayRange } from "../common/calendar.js";
import type { Prisma } from "../store/generated/client.js";
import { columnsOf, dateFrom } from "../store/sql.js";
import type { Database, Transaction } from "../store/store.js";

export interface Claim {
  vehicleKey: number;
  claimId: string;
  occurredOn: Day;
  reportedOn: Day | null;
  amount: string | null;
  atFault: boolean | null;
  withdrawn: boolean;
}

/** A period for which the claims of vehicles up to `lastVehicleKey` are complete. */
export interface ClaimExtract extends DayRange {
  lastVehicleKey: number;
}

/** Newest first. */
export async function findClaims({ prisma }: Database, where: Prisma.ClaimWhereInput): Promise<Claim[]> {
  const rows = await prisma.claim.findMany({ where, orderBy: [{ occurredOn: "desc" }, { claimId: "asc" }] });
  return rows.map((row) => ({
    ...row,
    occurredOn: utcDayOf(row.occurredOn),
    reportedOn: row.reportedOn && utcDayOf(row.reportedOn),
    amount: row.amount?.toFixed() ?? null,
  }));
}

export async function saveClaims({ sql }: Transaction, claims: readonly Claim[]): Promise<void> {
  await sql.query(
    `INSERT INTO claims (claim_id, vehicle_key, amount, at_fault, withdrawn, occurred_on, reported_on)
     SELECT id, key, amount, at_fault, withdrawn, ${dateFrom("occurred")}, ${dateFrom("reported")}
     FROM unnest($1::text[], $2::int[], $3::numeric[], $4::bool[], $5::bool[], $6::int[], $7::int[])
       AS new (id, key, amount, at_fault, withdrawn, occurred, reported) ORDER BY id
     ON CONFLICT (claim_id) DO UPDATE SET (vehicle_key, amount, at_fault, withdrawn, occurred_on, reported_on) =
       (excluded.vehicle_key, excluded.amount, excluded.at_fault, excluded.withdrawn, excluded.occurred_on, excluded.reported_on)`,
    columnsOf(claims, "claimId", "vehicleKey", "amount", "atFault", "withdrawn", "occurredOn", "reportedOn"),
  );
}

export async function lastVehicleKey({ prisma }: Database): Promise<number> {
  return (await prisma.vehicle.aggregate({ _max: { key: true } }))._max.key ?? 0;
}

export async function saveClaimExtract(
  { prisma }: Database,
  { from, until, lastVehicleKey }: ClaimExtract,
): Promise<void> {
  // No extract can vouch for days that have not come.
  const period = { firstDay: dateOf(from), lastDay: dateOf(Math.min(until - 1, utcDayOf(Date.now()))) };
  if (period.lastDay < period.firstDay) return;
  await prisma.claimExtract.upsert({
    where: { firstDay_lastDay: period },
    create: { ...period, lastVehicleKey },
    update: { lastVehicleKey },
  });
}

/** Earliest first. */
export async function findClaimExtracts({ prisma }: Database): Promise<ClaimExtract[]> {
  const rows = await prisma.claimExtract.findMany({ orderBy: { firstDay: "asc" } });
  return rows.map(({ firstDay, lastDay, lastVehicleKey }) => ({
    from: utcDayOf(firstDay),
    until: utcDayOf(lastDay) + 1,
    lastVehicleKey,
  }));
}
