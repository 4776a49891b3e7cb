import { isPlainName } from "../common/text.js";
import { AuditAction } from "../store/generated/enums.js";
import type { Database } from "../store/store.js";

export type { AuditAction };
export const AUDIT_ACTIONS = Object.values(AuditAction);

export interface AuditEntry {
  id: number;
  at: Date;
  actor: string;
  action: AuditAction;
  /** Null once the vehicle is erased, and for what concerns none. */
  vehicleId: string | null;
  detail: string | null;
}

export interface Reader {
  name: string;
  /** A customer, whose name must go when their vehicle is erased. */
  isHolder: boolean;
}

export interface AuditFilter {
  action?: AuditAction | null;
  vehicleId?: string | null;
  before?: number;
}

/** Of a change to the installation. It belongs in the change's own transaction. */
export async function auditChange(
  { prisma }: Database,
  actor: string,
  action: AuditAction,
  detail?: string | number,
): Promise<void> {
  await prisma.auditEntry.create({ data: { actor, action, detail: detail?.toString() } });
}

/** Of a look at vehicles' data. It passes over one that was erased meanwhile, whose holder may be the actor. */
export async function auditReading(
  { sql }: Database,
  { name, isHolder }: Reader,
  action: AuditAction,
  vehicleKeys: readonly number[],
): Promise<void> {
  await sql.query(
    `INSERT INTO audit_entries (actor, is_by_holder, action, vehicle_key)
     SELECT $1, $2, $3, key FROM vehicles WHERE key = ANY($4) ORDER BY key FOR KEY SHARE`,
    [name, isHolder, action, vehicleKeys],
  );
}

/** Newest first. */
export async function listAudit({ prisma }: Database, count: number, filter: AuditFilter): Promise<AuditEntry[]> {
  const { action, vehicleId, before } = filter;
  if (vehicleId != null && !isPlainName(vehicleId)) return [];
  const rows = await prisma.auditEntry.findMany({
    where: {
      id: { lt: before },
      action: action ?? undefined,
      vehicle: vehicleId == null ? undefined : { id: vehicleId },
    },
    include: { vehicle: { select: { id: true } } },
    orderBy: { id: "desc" },
    take: count,
  });
  return rows.map(({ id, at, actor, action, vehicle, detail }) => {
    return { id: Number(id), at, actor, action, vehicleId: vehicle?.id ?? null, detail };
  });
}
