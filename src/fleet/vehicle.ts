import type { Day, DayRange } from "../common/calendar.js";

export interface Vehicle {
  key: number;
  id: string;
  timeZone: string;
  vehicleType: string | null;
  country: string | null;
  deviceType: string | null;
  /** Raised by every write that could change a score. At 0 the vehicle has no trips or points. */
  dataVersion: number;
  /** Oldest first, and never empty. */
  enrolments: Enrolment[];
}

/** One policyholder's time with one vehicle. */
export interface Enrolment {
  ordinal: number;
  policyholderId: string | null;
  /** Null only while the start is inferred and there is no record to infer it from. */
  enrolledOn: Day | null;
  /** No start was stated, so it is the day of the vehicle's first record, and moves back if an earlier one arrives. */
  startIsInferred: boolean;
  /** The last day of cover. */
  withdrawnOn: Day | null;
  /** The day on which the next enrolment starts. */
  succeededOn: Day | null;
  basePremium: string | null;
}

/** The days whose records belong to an enrolment. Either end may be infinite. */
export function periodOf(enrolment: Enrolment): DayRange {
  return { from: startOf(enrolment), until: endOf(enrolment) };
}

function startOf({ enrolledOn, startIsInferred }: Enrolment): Day {
  return startIsInferred ? -Infinity : enrolledOn!;
}

/** The day after its last. */
export function endOf({ withdrawnOn, succeededOn }: Enrolment): Day {
  return Math.min((withdrawnOn ?? Infinity) + 1, succeededOn ?? Infinity);
}

/** An import asks this for every row, so it allocates nothing. */
export function enrolmentOn({ enrolments }: Vehicle, day: Day): Enrolment | undefined {
  for (let index = enrolments.length - 1; index >= 0; index--) {
    if (startOf(enrolments[index]) <= day && day < endOf(enrolments[index])) return enrolments[index];
  }
  return undefined;
}

/** The enrolment in force on a day or, failing that, the last to have started by then, or the first. */
export function nearestEnrolment({ enrolments }: Vehicle, day: Day): Enrolment {
  return enrolments.findLast((enrolment) => startOf(enrolment) <= day) ?? enrolments[0];
}

export function isSimulated({ deviceType }: Vehicle): boolean {
  return deviceType?.startsWith("simulated") ?? false;
}

/** A vehicle of which only the id and the zone are known, and which has no key until it is stored. */
export function blankVehicle(id: string, timeZone: string): Vehicle {
  const details = { vehicleType: null, country: null, deviceType: null };
  return { key: 0, id, timeZone, ...details, dataVersion: 0, enrolments: [blankEnrolment(0)] };
}

export function blankEnrolment(ordinal: number): Enrolment {
  const days = { enrolledOn: null, startIsInferred: true, withdrawnOn: null, succeededOn: null };
  return { ordinal, policyholderId: null, ...days, basePremium: null };
}
