import { formatDay, parseDay, type Day } from "../../common/calendar.js";
import { chunksOf, sumOf } from "../../common/collections.js";
import type { Progress } from "../../common/progress.js";
import { frequencyOf } from "../../learn/exposure.js";
import type { Estimate } from "../../learn/report.js";
import { adjust } from "../../pricing/adjustment.js";
import { rate, ratedRiskOf } from "../../pricing/rating.js";
import type { Tariff } from "../../pricing/tariff.js";
import { claimsPeriodOf } from "../../risk/training/checks.js";
import { includesDay } from "../../risk/training/coverage.js";
import { insuredPeriods, outcomeOver, type InsuredPeriod } from "../../risk/training/insured-periods.js";
import { rowsOf } from "../../risk/training/training-table.js";
import type { Database } from "../../store/store.js";
import { claimsSince, cutOffsSince } from "../compare/claim-rows.js";
import { inThread } from "../compare/in-thread.js";
import { FEWEST_CLAIMS } from "../fewest-claims.js";
import type { LossRatios } from "./loss-ratios.js";

export interface PastClaims extends LossRatios {
  claimsFrom: string;
  claimsTo: string;
  /** The model learnt from some of these claims, which flatters the plan. */
  trainedOnTheseClaims: boolean;
  /** Each counts as the mean of the others or, if no claim has an amount, as 1. */
  claimsWithoutAmount: number;
}

export interface SupportedPassThrough extends Estimate {
  source: "later-claims" | "held-out-vehicles";
}

/** A rated vehicle's cover from one cut-off to the next. */
interface PricedRow {
  key: number;
  from: Day;
  until: Day;
  years: number;
  factor: number;
  probability: number;
  basePremium: number | null;
  amounts: (number | null)[];
}

/** Training's held-out quarter usually has more claims than this, and so says more than fewer later ones would. */
const FEWEST_LATER_CLAIMS = 100;
const PERIODS_AT_ONCE = 100;

/** What the tariff would have charged for the cover whose claims are known. */
export async function againstPastClaims(
  database: Database,
  tariff: Tariff,
  asOf: Day,
  progress: Progress,
): Promise<{ pastClaims: PastClaims | null; supportedPassThrough: SupportedPassThrough | null }> {
  const { card } = tariff.models!.risk;
  const periods = await insuredPeriods(database, asOf);
  const rows = await pricedRows(database, tariff, periods, -Infinity, progress);
  const learntUntil = parseDay(card.claimsTo)! + 1;
  const later =
    claimsSince(periods, learntUntil) >= FEWEST_LATER_CLAIMS
      ? await passThroughOf(await pricedRows(database, tariff, periods, learntUntil, progress))
      : null;
  const earlier = card.supportedPassThrough && { ...card.supportedPassThrough, source: "held-out-vehicles" as const };
  const past = await summaryOf(rows.filter(({ basePremium }) => basePremium !== null));
  return {
    pastClaims: past && {
      ...past,
      trainedOnTheseClaims: card.claimsFrom <= past.claimsTo && past.claimsFrom <= card.claimsTo,
    },
    supportedPassThrough: later ? { ...later, source: "later-claims" } : earlier,
  };
}

async function pricedRows(
  database: Database,
  tariff: Tariff,
  periods: readonly InsuredPeriod[],
  start: Day,
  progress: Progress,
): Promise<PricedRow[]> {
  const priced: PricedRow[] = [];
  let done = 0;
  for (const batch of chunksOf(periods, PERIODS_AT_ONCE)) {
    const rows = rowsOf(batch, (period) => cutOffsSince(period, start));
    const questions = rows.map(({ period, asOf }) => ({ vehicle: period.vehicle, asOf }));
    (await rate(database, tariff.models, questions)).forEach((rating, index) => {
      const [risk, { period, claims }] = [ratedRiskOf(rating, rating.risk), rows[index]];
      if (!risk) return;
      priced.push({
        ...risk,
        ...claimsPeriodOf([rows[index]]),
        key: period.vehicle.key,
        years: outcomeOver(period, claims).years,
        factor: Number(adjust(tariff, rating).factor),
        amounts: period.claimAmounts.filter((_, claim) => includesDay([claims], period.claimDays[claim])),
      });
    });
    progress("Pricing past periods", (done += batch.length), periods.length);
  }
  return priced;
}

const column = (rows: readonly PricedRow[], valueOf: (row: PricedRow) => number): Float64Array =>
  new Float64Array(rows.map(valueOf));

async function summaryOf(rows: readonly PricedRow[]): Promise<Omit<PastClaims, "trainedOnTheseClaims"> | null> {
  const amounts = rows.flatMap((row) => row.amounts);
  if (amounts.length < FEWEST_CLAIMS) return null;
  const known = amounts.filter((amount) => amount !== null);
  const usual = known.length > 0 ? sumOf(known, Number) / known.length : 1;
  return {
    claimsFrom: formatDay(rows.reduce((first, { from }) => Math.min(first, from), Infinity)),
    claimsTo: formatDay(rows.reduce((last, { until }) => Math.max(last, until - 1), -Infinity)),
    claimsWithoutAmount: amounts.length - known.length,
    ...(await inThread("lossRatiosOf", {
      factor: column(rows, ({ factor }) => factor),
      basePremium: column(rows, ({ basePremium }) => basePremium!),
      years: column(rows, ({ years }) => years),
      claims: column(rows, (row) => row.amounts.length),
      losses: column(rows, (row) => sumOf(row.amounts, (amount) => amount ?? usual)),
    })),
  };
}

function passThroughOf(rows: readonly PricedRow[]): Promise<Estimate | null> {
  return inThread(
    "supportedPassThrough",
    column(rows, ({ probability }) => frequencyOf(probability)),
    rows.map(({ basePremium }) => basePremium),
    {
      claimed: new Uint8Array(rows.map(({ amounts }) => Number(amounts.length > 0))),
      exposure: column(rows, ({ years }) => years),
      group: new Int32Array(rows.map(({ key }) => key)),
    },
  );
}
