import { formatDay, utcDayOf } from "../../common/calendar.js";
import { chunksOf, mapAhead } from "../../common/collections.js";
import { UserError } from "../../common/errors.js";
import { AMOUNT_RULE, isBasePremium, isSameAmount } from "../../common/money.js";
import { Problem, ProblemCode } from "../../common/problem.js";
import { isPlainName, LONGEST_ID } from "../../common/text.js";
import { Zone } from "../../common/zone.js";
import { findVehicles } from "../../fleet/find-vehicles.js";
import { enrolmentOn, type Vehicle } from "../../fleet/vehicle.js";
import { notEnrolled, type RiskQuestion } from "../../risk/assess.js";
import type { Store } from "../../store/store.js";
import type { Pricer } from "../pricer.js";
import { lastTerms } from "./last-terms.js";
import { offerOf, storeOffers, type Offer, type QuoteRequest } from "./offer.js";
import { findQuotes, type Quote } from "./quote.js";

const LARGEST_BATCH = 1_000;
const SLICE = 100;
const OLDEST_AS_OF_DAYS = 30;

export const NO_SUCH_VEHICLE = new Problem(ProblemCode.NOT_FOUND, "There is no such vehicle.");

const invalid = (message: string): Problem => new Problem(ProblemCode.INVALID_INPUT, message);

/** A quote or a problem for each request. One whose key is known gets the quote that it got before, whatever has changed. */
export async function issueQuotes(
  store: Store,
  pricer: Pricer,
  requests: readonly QuoteRequest[],
  { mayBackdate }: { mayBackdate: boolean },
): Promise<(Quote | Problem)[]> {
  if (requests.length > LARGEST_BATCH)
    throw new UserError(`There are ${requests.length} requests; send ${LARGEST_BATCH} at most.`);
  const vehicles = await findVehicles(
    store,
    requests.map(({ vehicleId }) => vehicleId),
  );
  const results: (Quote | Problem)[] = [];
  // One after another, so that of two requests with one key the first gets the quote.
  const prepared = mapAhead(chunksOf(requests, SLICE), 2, async (slice) => {
    const questions = slice.map(
      (request) => faultIn(request) ?? questionOf(request, vehicles.get(request.vehicleId), mayBackdate),
    );
    return { slice, questions, offers: await offersFor(store, pricer, slice, questions) };
  });
  for await (const { slice, questions, offers } of prepared) {
    await store.transaction((transaction) => storeOffers(transaction, offers));
    const keys = slice.map(({ idempotencyKey }) => idempotencyKey).filter(isPlainName);
    const quotes = await findQuotes(store, { subject: { idempotencyKey: { in: keys } } });
    const byKey = new Map(quotes.map((quote) => [quote.subject?.idempotencyKey, quote]));
    slice.forEach((request, index) => {
      const [quote, question] = [byKey.get(request.idempotencyKey), questions[index]];
      if (quote) results.push(faultIn(request) ?? conflictOf(request, quote) ?? quote);
      else results.push(question instanceof Problem ? question : NO_SUCH_VEHICLE);
    });
  }
  return results;
}

async function offersFor(
  store: Store,
  pricer: Pricer,
  requests: readonly QuoteRequest[],
  questions: readonly (RiskQuestion | Problem)[],
): Promise<Offer[]> {
  const asked = questions.flatMap((question, index) =>
    question instanceof Problem ? [] : [{ question, request: requests[index] }],
  );
  const enrolments = asked.map(({ question: { vehicle, asOf } }) => ({
    key: vehicle.key,
    ...enrolmentOn(vehicle, asOf)!,
  }));
  const [terms, rated] = await Promise.all([
    lastTerms(store, enrolments),
    Promise.all(asked.map(({ question }) => pricer.rating(question))),
  ]);
  return rated.map(({ tariff, rating }, index) => offerOf(asked[index].request, tariff, rating, terms[index]));
}

function faultIn({ basePremium, idempotencyKey }: QuoteRequest): Problem | undefined {
  if (!isBasePremium(basePremium)) return invalid(`basePremium must be ${AMOUNT_RULE}.`);
  if (idempotencyKey.trim() && isPlainName(idempotencyKey)) return undefined;
  return invalid(`idempotencyKey must be 1 to ${LONGEST_ID} characters, with no control characters.`);
}

function questionOf(request: QuoteRequest, vehicle: Vehicle | undefined, mayBackdate: boolean): RiskQuestion | Problem {
  if (!vehicle) return NO_SUCH_VEHICLE;
  const today = Zone.named(vehicle.timeZone).today();
  const asOf = request.asOf ?? today;
  // A caller that keeps UTC must not be refused for a vehicle further west.
  if (asOf > Math.max(today, utcDayOf(Date.now())))
    return invalid(
      `asOf is ${formatDay(asOf)}, which is in the future; leave it out, and give the start of cover on acceptance.`,
    );
  if (asOf < today - OLDEST_AS_OF_DAYS && !mayBackdate)
    return invalid(
      `asOf is ${formatDay(asOf)}; only an admin may quote as of more than ${OLDEST_AS_OF_DAYS} days ago.`,
    );
  return enrolmentOn(vehicle, asOf) ? { vehicle, asOf } : notEnrolled(asOf);
}

function conflictOf({ vehicleId, basePremium, asOf }: QuoteRequest, quote: Quote): Problem | undefined {
  const differences = [
    vehicleId !== quote.subject!.vehicleId && "vehicleId",
    !isSameAmount(basePremium, quote.basePremium) && "basePremium",
    (asOf == null ? quote.subject!.isAsOfGiven : asOf !== quote.asOf) && "asOf",
  ].filter(Boolean);
  if (differences.length === 0) return undefined;
  return new Problem(
    ProblemCode.CONFLICT,
    `This idempotencyKey was used with another ${differences.join(" and ")}; use a new key.`,
  );
}
