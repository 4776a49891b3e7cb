import { formatDay, utcDayOf, type Day } from "../common/calendar.js";
import { sumOf } from "../common/collections.js";
import type { Progress } from "../common/progress.js";
import type { Database } from "../store/store.js";
import { dayAfterNewestTrip } from "../telemetry/list-trips.js";
import type { BookBalance, Bounds, RatedRisk } from "./factor.js";
import type { Models } from "./outlook.js";
import { rateBook } from "./rate-book.js";
import { rate, ratedRiskOf, type Rating } from "./rating.js";
import { solveBalance } from "./solve-balance.js";

/** What a tariff knows of the book, on the day that it was solved for. */
export interface Book extends BookBalance {
  asOf: string;
  ratedVehicles: number;
  meanClaimCost: number | null;
  /** The probabilities at the 1st to the 99th percentile; none if no vehicle was rated. */
  percentiles: number[];
}

/** Gathers the vehicles that a balance is solved over. */
export class RatedBook {
  private readonly rated: RatedRisk[] = [];
  private readonly stale: RatedRisk[] = [];

  constructor(
    readonly models: Models,
    private readonly asOf: Day,
  ) {}

  add(ratings: readonly Rating[]): void {
    for (const rating of ratings) {
      const [now, before] = [ratedRiskOf(rating, rating.risk), ratedRiskOf(rating, rating.beforeSilence)];
      if (now) this.rated.push(now);
      else if (before) this.stale.push(before);
    }
  }

  solve(bounds: Bounds): Book {
    // One new trip can make an older book all stale, and the few vehicles that are left must not set everyone's prices.
    const risks = this.stale.length > this.rated.length ? [...this.rated, ...this.stale] : this.rated;
    const { risk, cost } = this.models;
    const meanClaimCost =
      cost && (risks.length > 0 ? sumOf(risks, ({ claimCost }) => claimCost!) / risks.length : cost.costOf([]));
    const sorted = new Float64Array(risks.map(({ probability }) => probability)).sort();
    return {
      ...solveBalance(risks, bounds, risk.card.meanFrequency * (meanClaimCost ?? 1)),
      asOf: formatDay(this.asOf),
      ratedVehicles: risks.length,
      meanClaimCost,
      percentiles: Array.from(
        { length: sorted.length > 0 ? 99 : 0 },
        (_, index) => sorted[Math.floor(((index + 1) * sorted.length) / 100)],
      ),
    };
  }
}

export function percentileOf(probability: number, { percentiles }: Book): number | null {
  return percentiles.length > 0 ? percentiles.filter((edge) => edge < probability).length : null;
}

export async function newestDataDay(database: Database): Promise<Day> {
  return (await dayAfterNewestTrip(database)) ?? utcDayOf(Date.now());
}

/** The whole book under these models, as of the newest data. */
export async function ratedBookOf(database: Database, models: Models, progress: Progress): Promise<RatedBook> {
  const asOf = await newestDataDay(database);
  const book = new RatedBook(models, asOf);
  for await (const ratings of rateBook(database, { asOf, progress }, (questions) => rate(database, models, questions)))
    book.add(ratings);
  return book;
}
