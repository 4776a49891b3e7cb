import { DateTime } from "luxon";
import { dateOf, formatDay, utcDayOf, type Day } from "../../common/calendar.js";
import { Problem, ProblemCode } from "../../common/problem.js";
import { lockVehicles } from "../../fleet/find-vehicles.js";
import { enrolmentOn, type Vehicle } from "../../fleet/vehicle.js";
import type { Store } from "../../store/store.js";
import { lastTerms, type LastTerm } from "./last-terms.js";
import { findQuote, type Quote } from "./quote.js";

const LATEST_START_DAYS = 366;

const NO_SUCH_QUOTE = new Problem(ProblemCode.NOT_FOUND, "There is no such quote, or its vehicle has been erased.");

const conflict = (message: string): Problem => new Problem(ProblemCode.CONFLICT, message);

/** Binds a quote for one term. Accepting it again for the same day changes nothing. */
export function acceptQuote(store: Store, id: string, coverStartsOn: Day): Promise<Quote | Problem> {
  return store.transaction(async (transaction) => {
    const vehicleId = (await findQuote(transaction, id))?.subject?.vehicleId;
    if (vehicleId === undefined) return NO_SUCH_QUOTE;
    // The lock puts an enrolment's acceptances, and its erasure, in one order.
    const vehicle = (await lockVehicles(transaction, [vehicleId])).get(vehicleId);
    const quote = (await findQuote(transaction, id))!;
    if (!vehicle || !quote.subject) return NO_SUCH_QUOTE;
    if (quote.acceptance) {
      const { coverStartsOn: start } = quote.acceptance;
      return start === coverStartsOn ? quote : conflict(`The quote was accepted already, from ${formatDay(start)}.`);
    }
    const [last] = await lastTerms(transaction, [{ key: vehicle.key, ordinal: quote.subject.ordinal }]);
    const objection = objectionTo(quote, coverStartsOn, vehicle, last);
    if (objection) return objection;

    const start = DateTime.fromJSDate(dateOf(coverStartsOn), { zone: "UTC" });
    const coverEndsOn = start.plus({ months: quote.tariff.plan.termMonths }).minus({ days: 1 }).toJSDate();
    await transaction.prisma.acceptance.create({
      data: { quoteId: quote.id, coverStartsOn: start.toJSDate(), coverEndsOn },
    });
    return (await findQuote(transaction, id))!;
  });
}

function objectionTo(quote: Quote, start: Day, vehicle: Vehicle, last: LastTerm | null): Problem | undefined {
  const { ordinal, workings } = quote.subject!;
  if (+quote.expiresAt <= Date.now())
    return new Problem(ProblemCode.EXPIRED, `The quote expired at ${quote.expiresAt.toISOString()}; issue a new one.`);
  // Across time zones, the caller's today may be the day before the vehicle's.
  const [earliest, latest] = [Math.min(quote.asOf, utcDayOf(quote.issuedAt)), utcDayOf(Date.now()) + LATEST_START_DAYS];
  if (start < earliest || start > latest) {
    const message = `coverStartsOn is ${formatDay(start)}; it must be from ${formatDay(earliest)} to ${formatDay(latest)}.`;
    return new Problem(ProblemCode.INVALID_INPUT, message);
  }
  if (enrolmentOn(vehicle, start)?.ordinal !== ordinal)
    return new Problem(ProblemCode.NOT_ENROLLED, `The quote's enrolment does not cover ${formatDay(start)}.`);
  // Either would be a way round the cap at renewal.
  if (last?.id !== workings.previous?.id)
    return conflict("Another quote has been accepted since this one was issued; issue a new one.");
  if (last && start <= last.coverEndsOn)
    return conflict(`The last term runs until ${formatDay(last.coverEndsOn)}; the next must start after it.`);
  return undefined;
}
