import { utcDayOf, type Day } from "../../common/calendar.js";
import { Problem, type ProblemCode } from "../../common/problem.js";
import type { Prisma } from "../../store/generated/client.js";
import type { Database } from "../../store/store.js";
import type { Adjustment } from "../adjustment.js";
import type { Mix } from "../cost/conditions.js";
import { planOf } from "../plans/plan-table.js";
import { tariffOf, unratedTariff } from "../tariff.js";
import type { Reason } from "./reasons.js";

/** What the models were given for one day. A missing feature is null. */
export interface ModelInputs {
  features: (number | null)[];
  mix: Mix | null;
}

/** All that a quote was worked out from, and how. With its tariff, that is enough to replay it. */
export interface Workings extends Pick<Adjustment, "steps" | "caps"> {
  now: ModelInputs | null;
  beforeSilence: ModelInputs | null;
  storedBasePremium: string | null;
  /** The enrolment's last accepted quote, when this one was issued. */
  previous: { id: string; factor: string } | null;
  notRated: { code: ProblemCode; message: string } | null;
  reasons: Reason[];
}

export interface Term {
  acceptedAt: Date;
  coverStartsOn: Day;
  /** The last day of cover. */
  coverEndsOn: Day;
}

export interface Quote extends Adjustment {
  id: string;
  issuedAt: Date;
  expiresAt: Date;
  asOf: Day;
  basePremium: string;
  premium: string;
  acceptance: Term | null;
  /** Null once the vehicle is erased. */
  subject: {
    vehicleId: string;
    ordinal: number;
    idempotencyKey: string;
    isAsOfGiven: boolean;
    workings: Workings;
  } | null;
}

const WHOLE = {
  plan: true,
  tariff: { include: { plan: true } },
  acceptance: true,
  subject: { include: { vehicle: { select: { id: true } } } },
} as const;

/** Newest first, since ids begin with the time. */
export async function findQuotes(
  { prisma }: Database,
  where: Prisma.QuoteWhereInput,
  count?: number,
): Promise<Quote[]> {
  return (await prisma.quote.findMany({ where, include: WHOLE, orderBy: { id: "desc" }, take: count })).map(quoteOf);
}

export async function findQuote(database: Database, id: string): Promise<Quote | null> {
  const isUuid = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(id);
  return (isUuid && (await findQuotes(database, { id })).at(0)) || null;
}

function quoteOf(row: Prisma.QuoteGetPayload<{ include: typeof WHOLE }>): Quote {
  const { id, issuedAt, expiresAt, acceptance, subject } = row;
  const workings = subject?.workings as Workings | undefined;
  return {
    ...{ id, issuedAt, expiresAt, asOf: utcDayOf(row.asOf) },
    tariff: row.tariff ? tariffOf(row.tariff) : unratedTariff(planOf(row.plan)),
    basePremium: row.basePremium.toFixed(Math.max(2, row.basePremium.decimalPlaces())),
    factor: row.factor.toFixed(4),
    premium: row.premium.toFixed(2),
    notRated: workings?.notRated ? new Problem(workings.notRated.code, workings.notRated.message) : null,
    steps: workings?.steps ?? null,
    caps: workings?.caps ?? [],
    acceptance: acceptance && {
      acceptedAt: acceptance.acceptedAt,
      coverStartsOn: utcDayOf(acceptance.coverStartsOn),
      coverEndsOn: utcDayOf(acceptance.coverEndsOn),
    },
    subject: subject && { ...subject, vehicleId: subject.vehicle.id, workings: workings! },
  };
}
