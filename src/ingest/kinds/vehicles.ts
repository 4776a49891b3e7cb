import { isDeepStrictEqual } from "node:util";
import { sumOf } from "../../common/collections.js";
import { AMOUNT_RULE, isBasePremium } from "../../common/money.js";
import { Zone } from "../../common/zone.js";
import type { Columns, RowOf } from "../../files/columns.js";
import { raiseDataVersions, updateVehicles } from "../../fleet/save-vehicles.js";
import { periodOf, type Vehicle } from "../../fleet/vehicle.js";
import { moveLogsToNewZone } from "../../style/new-zone.js";
import { inferStarts } from "../../telemetry/days/block-table.js";
import { moveEventsToNewZone } from "../../telemetry/events/record-events.js";
import { rebuildInNewZone, rebuildVehicles } from "../../telemetry/rebuild.js";
import { amend } from "../amend-vehicle.js";
import { Refusal, type Kind } from "../kind.js";
import { checkName, unknownZone, VEHICLE_ID } from "../sense-checks.js";

const COLUMNS = {
  vehicleId: VEHICLE_ID,
  timeZone: { header: "time_zone", type: "text", required: true },
  policyholderId: { header: "policyholder_id", type: "text" },
  vehicleType: { header: "vehicle_type", type: "text" },
  country: { header: "country", type: "text" },
  deviceType: { header: "device_type", type: "text" },
  enrolledOn: { header: "enrolled_on", type: "date" },
  withdrawnOn: { header: "withdrawn_on", type: "date" },
  basePremium: { header: "base_premium", type: "decimal" },
} as const satisfies Columns;

export type VehicleRow = RowOf<typeof COLUMNS>;

/** A vehicle as its rows leave it, and how many of them changed it. */
interface Amended {
  vehicle: Vehicle;
  changingRows: number;
}

export const vehicles: Kind<VehicleRow, Amended> = {
  columns: COLUMNS,
  zoneOfUnknown: (rows) => rows.map(({ timeZone }) => Zone.spell(timeZone)).find((zone) => zone !== null),
  refuseUnknown: ({ timeZone }) => unknownZone(timeZone),

  screen(rows, stored, verdicts, { correct = false }) {
    let vehicle = stored;
    let [acceptedRows, changingRows] = [0, 0];
    // A file may hold a vehicle's owners in any order.
    for (const row of rows.toSorted((a, b) => (a.enrolledOn ?? -Infinity) - (b.enrolledOn ?? -Infinity) || 0)) {
      const amended = check(row) ?? amend(vehicle, { ...row, timeZone: Zone.spell(row.timeZone)! }, correct);
      if (amended instanceof Refusal) {
        verdicts.reject(row, amended);
        continue;
      }
      acceptedRows++;
      if (!isDeepStrictEqual(amended, vehicle)) changingRows++;
      vehicle = amended;
    }
    return acceptedRows > 0 ? [{ vehicle, changingRows: isDeepStrictEqual(vehicle, stored) ? 0 : changingRows }] : [];
  },

  async store(transaction, arrivals) {
    const changes = arrivals
      .map(({ vehicle: before, isNew, records: [{ vehicle: after, changingRows }] }) => ({
        before,
        after,
        isNew,
        rows: Math.max(changingRows, Number(isNew)),
      }))
      .filter(({ rows }) => rows > 0);
    await updateVehicles(
      transaction,
      changes.map(({ after }) => after),
    );

    const withData = changes.filter(({ before }) => before.dataVersion > 0);
    for (const { before, after } of withData) {
      if (after.timeZone !== before.timeZone) {
        await rebuildInNewZone(transaction, after, before.timeZone);
        await moveEventsToNewZone(transaction, after, before.timeZone);
        await moveLogsToNewZone(transaction, after, before.timeZone);
      } else if (!isDeepStrictEqual(after.enrolments.map(periodOf), before.enrolments.map(periodOf))) {
        await rebuildVehicles(transaction, [after]);
      }
    }
    const known = changes.filter(({ isNew }) => !isNew).map(({ after }) => after);
    await inferStarts(transaction, known);
    await raiseDataVersions(transaction, known);
    return sumOf(changes, ({ rows }) => rows);
  },
};

function check(row: VehicleRow): Refusal | undefined {
  if (Zone.spell(row.timeZone) === null) return unknownZone(row.timeZone);
  if (row.basePremium != null && !isBasePremium(row.basePremium)) {
    return new Refusal("BAD_VALUE", `base_premium is ${row.basePremium}; it must be ${AMOUNT_RULE}.`);
  }
  return (
    checkName("policyholder_id", row.policyholderId) ??
    checkName("vehicle_type", row.vehicleType) ??
    checkName("country", row.country) ??
    checkName("device_type", row.deviceType)
  );
}
