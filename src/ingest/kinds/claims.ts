import { isDeepStrictEqual } from "node:util";
import { formatDay, type Day } from "../../common/calendar.js";
import { storableAmount } from "../../common/money.js";
import { newer } from "../../common/newer.js";
import { isPlainName } from "../../common/text.js";
import { Zone } from "../../common/zone.js";
import type { Columns, RowOf } from "../../files/columns.js";
import { findClaims, saveClaims, type Claim } from "../../fleet/claims.js";
import { enrolmentOn } from "../../fleet/vehicle.js";
import { Refusal, rowByRow, type Kind } from "../kind.js";
import { checkName, VEHICLE_ID } from "../sense-checks.js";

const COLUMNS = {
  vehicleId: VEHICLE_ID,
  claimId: { header: "claim_id", type: "text", required: true },
  occurredOn: { header: "occurred_on", type: "date", required: true },
  reportedOn: { header: "reported_on", type: "date" },
  amount: { header: "amount", type: "decimal" },
  atFault: { header: "at_fault", type: "boolean" },
  withdrawn: { header: "withdrawn", type: "boolean" },
} as const satisfies Columns;

export type ClaimRow = RowOf<typeof COLUMNS>;

/** One outside any enrolment is not stored, but may be the correction of one that was. */
type Screened = ClaimRow & { vehicleKey: number; isEnrolled: boolean };

export const claims: Kind<ClaimRow, Screened> = {
  columns: COLUMNS,
  // An extract spans the whole book, most of which has no device.
  zoneOfUnknown: () => undefined,
  refuseUnknown: () => undefined,

  screen(rows, vehicle, verdicts) {
    const today = Zone.named(vehicle.timeZone).today();
    return rowByRow(rows, verdicts, (row) => {
      const refusal = check(row, today);
      if (refusal) return refusal;
      const isEnrolled = enrolmentOn(vehicle, row.occurredOn) !== undefined;
      if (!isEnrolled) verdicts.skip();
      return { ...row, amount: row.amount && storableAmount(row.amount), vehicleKey: vehicle.key, isEnrolled };
    });
  },

  async store(transaction, arrivals, strangers) {
    const outside = strangers
      .filter(({ claimId }) => isPlainName(claimId))
      .map((row): Screened => ({ ...row, vehicleKey: 0, isEnrolled: false }));
    const rows = [...arrivals.flatMap(({ records }) => records), ...outside].sort((a, b) => a.line - b.line);
    const found = await findClaims(transaction, { claimId: { in: rows.map(({ claimId }) => claimId) } });
    const stored = new Map(found.map((claim) => [claim.claimId, claim]));
    const merged = new Map(stored);
    for (const row of rows) {
      if (row.isEnrolled) merged.set(row.claimId, corrected(merged.get(row.claimId), row));
      else merged.delete(row.claimId);
    }
    const changed = [...merged.values()].filter((claim) => !isDeepStrictEqual(claim, stored.get(claim.claimId)));
    await transaction.prisma.claim.deleteMany({
      where: { claimId: { in: [...stored.keys()].filter((id) => !merged.has(id)) } },
    });
    await saveClaims(transaction, changed);
    return changed.length;
  },
};

function check({ claimId, occurredOn, reportedOn, amount }: ClaimRow, today: Day): Refusal | undefined {
  const latest = Math.max(occurredOn, reportedOn ?? occurredOn);
  if (latest > today) return new Refusal("IN_THE_FUTURE", `${formatDay(latest)} is in the future.`);
  if (reportedOn != null && reportedOn < occurredOn)
    return new Refusal("END_BEFORE_START", "The claim was reported before it occurred.");
  if (amount != null && storableAmount(amount) === null) {
    return new Refusal("BAD_VALUE", `amount is ${amount}; it must be 0 or more, and below a million million.`);
  }
  return checkName("claim_id", claimId);
}

function corrected(old: Claim | undefined, row: Screened): Claim {
  return {
    vehicleKey: row.vehicleKey,
    claimId: row.claimId,
    occurredOn: row.occurredOn,
    reportedOn: newer(row.reportedOn, old?.reportedOn),
    amount: newer(row.amount, old?.amount),
    atFault: newer(row.atFault, old?.atFault),
    withdrawn: newer(row.withdrawn, old?.withdrawn) ?? false,
  };
}
