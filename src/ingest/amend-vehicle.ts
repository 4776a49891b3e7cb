import { formatDay, type Day } from "../common/calendar.js";
import { storableAmount } from "../common/money.js";
import { newer } from "../common/newer.js";
import { blankEnrolment, type Enrolment, type Vehicle } from "../fleet/vehicle.js";
import { Refusal } from "./kind.js";

type Details = Pick<Vehicle, "vehicleType" | "country" | "deviceType">;
type Terms = Pick<Enrolment, "policyholderId" | "enrolledOn" | "withdrawnOn" | "basePremium">;

/** What a row says of a vehicle. What is undefined keeps its stored value. */
export type Statement = Partial<Details & Terms> & Pick<Vehicle, "timeZone">;

/** The vehicle as a statement leaves it. */
export function amend(vehicle: Vehicle, statement: Statement, mayCorrect: boolean): Vehicle | Refusal {
  const target = enrolmentMeant(vehicle.enrolments, statement, mayCorrect);
  if (!target) {
    return new Refusal(
      "NEEDS_CORRECT",
      `This changes the holder or start of ${vehicle.id}'s enrolment; give a new owner a later enrolled_on, or mend a mistake with --correct.`,
    );
  }
  const enrolments = [...vehicle.enrolments];
  enrolments[target.ordinal] = withTerms(target, statement);
  const refusal = checkOrder(enrolments);
  if (refusal) return refusal;

  const amended = {
    ...vehicle,
    enrolments: enrolments.map((enrolment, index) => ({
      ...enrolment,
      succeededOn: enrolments[index + 1]?.enrolledOn ?? null,
    })),
  };
  // An earlier owner's row, sent again, must not undo what has changed since.
  if (target.ordinal < enrolments.length - 1) return amended;
  return {
    ...amended,
    timeZone: statement.timeZone,
    vehicleType: newer(statement.vehicleType, vehicle.vehicleType),
    country: newer(statement.country, vehicle.country),
    deviceType: newer(statement.deviceType, vehicle.deviceType),
  };
}

/** A known enrolment, a blank one after them for a new owner, or undefined if the statement contradicts them. */
function enrolmentMeant(enrolments: Enrolment[], statement: Statement, mayCorrect: boolean): Enrolment | undefined {
  const { policyholderId, enrolledOn } = statement;
  const latest = enrolments[enrolments.length - 1];
  const hasHolder = (enrolment: Enrolment): boolean =>
    policyholderId === undefined || policyholderId === enrolment.policyholderId;
  const hasStart = (enrolment: Enrolment): boolean => (enrolledOn ?? null) === statedStart(enrolment);

  if (hasHolder(latest) && (enrolledOn === undefined || latest.startIsInferred)) return latest;
  const repeated = enrolments.findLast((enrolment) => hasHolder(enrolment) && hasStart(enrolment));
  if (repeated) return repeated;
  const wasNeverStated = latest.policyholderId === null && latest.startIsInferred;
  if (wasNeverStated) return latest;
  const isNewOwner = policyholderId != null && policyholderId !== latest.policyholderId;
  if (isNewOwner && enrolledOn != null && enrolledOn > (latest.enrolledOn ?? -Infinity))
    return blankEnrolment(enrolments.length);
  return mayCorrect ? (enrolments.findLast(hasStart) ?? enrolments.findLast(hasHolder) ?? latest) : undefined;
}

function statedStart({ startIsInferred, enrolledOn }: Enrolment): Day | null {
  return startIsInferred ? null : enrolledOn;
}

function withTerms(
  enrolment: Enrolment,
  { policyholderId, enrolledOn, withdrawnOn, basePremium }: Statement,
): Enrolment {
  const start = newer(enrolledOn, statedStart(enrolment));
  return {
    ...enrolment,
    policyholderId: newer(policyholderId, enrolment.policyholderId),
    enrolledOn: start ?? enrolment.enrolledOn,
    startIsInferred: start === null,
    withdrawnOn: newer(withdrawnOn, enrolment.withdrawnOn),
    basePremium: newer(basePremium && storableAmount(basePremium), enrolment.basePremium),
  };
}

function checkOrder(enrolments: Enrolment[]): Refusal | undefined {
  for (const enrolment of enrolments) {
    const start = statedStart(enrolment) ?? -Infinity;
    if (enrolment.withdrawnOn !== null && enrolment.withdrawnOn < start) {
      return new Refusal("END_BEFORE_START", `withdrawn_on is before the enrolment starts, on ${formatDay(start)}.`);
    }
    if (enrolment.ordinal > 0 && start <= (statedStart(enrolments[enrolment.ordinal - 1]) ?? -Infinity)) {
      return new Refusal("BAD_VALUE", "enrolled_on would put the vehicle's owners out of order.");
    }
  }
  return undefined;
}
