import { YEAR_DAYS, type Day, type DayRange } from "../../common/calendar.js";
import { groupBy } from "../../common/collections.js";
import { windowOf } from "../../features/windows.js";
import { findClaimExtracts, findClaims, type Claim } from "../../fleet/claims.js";
import { everyVehicle } from "../../fleet/find-vehicles.js";
import type { Enrolment, Vehicle } from "../../fleet/vehicle.js";
import type { Database } from "../../store/store.js";
import { loadSignalDays } from "../../telemetry/days/block-table.js";
import { completeDays, dayCount, includesDay, within } from "./coverage.js";

/** An enrolment whose driving and claims are both known. */
export interface InsuredPeriod {
  vehicle: Vehicle;
  enrolment: Enrolment;
  firstSignal: Day;
  /** The days on which its claims are completely known, in order. */
  exposed: DayRange[];
  /** The days of its claims that count, among those. */
  claimDays: Day[];
  /** One for each of those claims. */
  claimAmounts: (number | null)[];
}

export interface Outcome {
  claimed: boolean;
  years: number;
}

export function outcomeOver({ exposed, claimDays }: InsuredPeriod, range: DayRange): Outcome {
  return {
    claimed: claimDays.some((day) => includesDay([range], day)),
    years: dayCount(within(exposed, range)) / YEAR_DAYS,
  };
}

/** As they were known on `asOf`, in the order of the vehicles' ids. */
export async function insuredPeriods(database: Database, asOf: Day): Promise<InsuredPeriod[]> {
  const extracts = await findClaimExtracts(database);
  const counts = ({ atFault, withdrawn, reportedOn, occurredOn }: Claim): boolean =>
    atFault !== false && !withdrawn && (reportedOn ?? occurredOn) < asOf;

  const periods: InsuredPeriod[] = [];
  for await (const vehicles of everyVehicle(database, 1_000)) {
    const found = await findClaims(database, { vehicleKey: { in: vehicles.map(({ key }) => key) } });
    const claims = groupBy(found.filter(counts), ({ vehicleKey }) => vehicleKey);
    const enrolments = vehicles.flatMap((vehicle) =>
      vehicle.enrolments.map((enrolment) => ({
        vehicle,
        enrolment,
        key: vehicle.key,
        ...windowOf(enrolment, asOf, Infinity),
      })),
    );
    const signals = await loadSignalDays(database, enrolments);

    enrolments.forEach(({ vehicle, enrolment, from, until }, index) => {
      const exposed = within(completeDays(extracts, vehicle.key, asOf), { from, until });
      if (exposed.length === 0 || signals[index].length === 0) return;
      const covered = (claims.get(vehicle.key) ?? []).filter(({ occurredOn }) => includesDay(exposed, occurredOn));
      const claimDays = covered.map(({ occurredOn }) => occurredOn);
      const claimAmounts = covered.map(({ amount }) => (amount === null ? null : Number(amount)));
      periods.push({ vehicle, enrolment, firstSignal: signals[index][0], exposed, claimDays, claimAmounts });
    });
  }
  return periods;
}
