import { v7 as timeOrderedUuid } from "uuid";
import { DAY_MS, type Day } from "../../common/calendar.js";
import { Problem } from "../../common/problem.js";
import { enrolmentOn } from "../../fleet/vehicle.js";
import { columnsOf, dateFrom } from "../../store/sql.js";
import type { Transaction } from "../../store/store.js";
import { adjust } from "../adjustment.js";
import type { Outlook } from "../outlook.js";
import type { Rating } from "../rating.js";
import type { Explained } from "../scorer.js";
import type { Tariff } from "../tariff.js";
import type { LastTerm } from "./last-terms.js";
import type { ModelInputs, Workings } from "./quote.js";
import { reasonsFor } from "./reasons.js";

export interface QuoteRequest {
  vehicleId: string;
  basePremium: string;
  asOf?: Day | null;
  idempotencyKey: string;
}

/** A quote that is worked out, and not yet stored. */
export interface Offer extends Omit<QuoteRequest, "asOf"> {
  id: string;
  issuedAt: Date;
  expiresAt: Date;
  asOf: Day;
  isAsOfGiven: boolean;
  key: number;
  ordinal: number;
  planId: number;
  tariffId: number | null;
  factor: string;
  premium: string;
  /** As JSON. */
  workings: string;
}

export function offerOf(
  request: QuoteRequest,
  tariff: Tariff,
  rating: Rating<Explained>,
  last: LastTerm | null,
): Offer {
  const { vehicle, asOf, risk, beforeSilence } = rating;
  const enrolment = enrolmentOn(vehicle, asOf)!;
  const adjustment = adjust(tariff, rating, { basePremium: request.basePremium, previousFactor: last?.factor });
  const { factor, premium, steps, caps, notRated } = adjustment;
  const outlook = steps ? ((steps.asOf === asOf ? risk : beforeSilence) as Explained) : undefined;
  const workings: Workings = {
    now: inputsOf(risk),
    beforeSilence: inputsOf(beforeSilence),
    storedBasePremium: enrolment.basePremium,
    previous: last && { id: last.id, factor: last.factor },
    notRated: notRated && { code: notRated.code, message: notRated.message },
    ...{ steps, caps, reasons: reasonsFor(adjustment, outlook) },
  };
  const issuedAt = new Date();
  return {
    ...request,
    id: timeOrderedUuid(),
    issuedAt,
    expiresAt: new Date(+issuedAt + tariff.plan.quoteValidDays * DAY_MS),
    ...{ asOf, isAsOfGiven: request.asOf != null, key: vehicle.key, ordinal: enrolment.ordinal },
    ...{ planId: tariff.plan.id, tariffId: tariff.id, factor, premium: premium! },
    workings: JSON.stringify(workings),
  };
}

function inputsOf(outlook: Outlook | Problem | undefined): ModelInputs | null {
  if (!outlook || outlook instanceof Problem) return null;
  return {
    features: Array.from(outlook.inputs, (value) => (Number.isNaN(value) ? null : value)),
    mix: outlook.mix ?? null,
  };
}

/** It passes over an offer whose key is taken, once the writer that took it has committed, and an erased vehicle's. */
export async function storeOffers({ sql }: Transaction, offers: readonly Offer[]): Promise<void> {
  await sql.query(
    `WITH offer AS (
       SELECT * FROM unnest($1::uuid[], $2::timestamptz[], $3::timestamptz[], $4::int[], $5::int[], $6::int[],
         $7::numeric[], $8::numeric[], $9::numeric[], $10::int[], $11::int[], $12::text[], $13::bool[], $14::jsonb[])
       AS offer (id, issued_at, expires_at, day, plan_id, tariff_id, base_premium, factor, premium, key, ordinal,
         idempotency_key, is_as_of_given, workings)
     ), present AS (
       SELECT key FROM vehicles WHERE key = ANY($10) ORDER BY key FOR KEY SHARE
     ), subject AS (
       INSERT INTO quote_subjects (vehicle_key, quote_id, ordinal, idempotency_key, is_as_of_given, workings)
       SELECT key, id, ordinal, idempotency_key, is_as_of_given, workings FROM offer JOIN present USING (key)
       ORDER BY idempotency_key, id ON CONFLICT (idempotency_key) DO NOTHING RETURNING quote_id AS id
     )
     INSERT INTO quotes (id, issued_at, expires_at, as_of, plan_id, tariff_id, base_premium, factor, premium)
     SELECT id, issued_at, expires_at, ${dateFrom("day")}, plan_id, tariff_id, base_premium, factor, premium
     FROM offer JOIN subject USING (id)`,
    [
      ...columnsOf(offers, "id", "issuedAt", "expiresAt", "asOf", "planId", "tariffId", "basePremium", "factor"),
      ...columnsOf(offers, "premium", "key", "ordinal", "idempotencyKey", "isAsOfGiven", "workings"),
    ],
  );
}
