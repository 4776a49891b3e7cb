import { Zone } from "../../common/zone.js";
import type { Vehicle } from "../../fleet/vehicle.js";
import { rowByRow, type InputRow, type Kind, type Refusal, type Screening } from "../kind.js";
import { unknownVehicle } from "../sense-checks.js";

/** What is sent by devices: judged row by row in the vehicle's zone, and able to enrol a vehicle that is not known. */
export function telemetryKind<Row extends InputRow, Accepted>(
  own: Pick<Kind<Row, Accepted>, "columns" | "store" | "threadedAs">,
  judge: (row: Row, vehicle: Vehicle, zone: Zone, screening: Screening) => Accepted | Refusal | undefined,
): Kind<Row, Accepted> {
  return {
    ...own,
    zoneOfUnknown: (_rows, { timeZone }) => timeZone,
    refuseUnknown: unknownVehicle,
    screen(rows, vehicle, verdicts, screening) {
      const zone = Zone.named(vehicle.timeZone);
      return rowByRow(rows, verdicts, (row) => judge(row, vehicle, zone, screening));
    },
  };
}
