import type { Day } from "../common/calendar.js";
import { groupBy } from "../common/collections.js";
import { LONGEST_SERIES, type SparseSeries } from "../learn/series/sparse-series.js";
import { describeSeries, STATISTICS, type Statistic } from "../learn/series/statistics.js";
import { Sum, type DayBlock } from "../telemetry/days/cells.js";
import type { Tally } from "../telemetry/events/event-days.js";
import type { HarshType } from "../telemetry/events/event.js";
import { featureNamed, SCOPES, type FeatureDefinition, type Measure } from "./catalogue.js";
import { eventRate } from "./event-rates.js";
import { Scopes, type ScopeSums } from "./scope-sums.js";

/** `totals` are the paper's. `rates` are for each day of the series, so that a short history does not look safe. */
export type Basis = "totals" | "rates";

/** Each measure of driving is one of the sums, or a ratio of two. The rest measure activity. */
const FORMULAS: Partial<Record<Measure, { top: number; bottom?: number; scale?: number }>> = {
  mileage: { top: Sum.km },
  driving_time: { top: Sum.minutes },
  average_speed: { top: Sum.km, bottom: Sum.minutes, scale: 60 },
  average_instant_speed: { top: Sum.instantSpeedMinutes, bottom: Sum.instantMinutes },
  average_trips: { top: Sum.trips },
  speed_excess: { top: Sum.speedExcess },
  speeding_count: { top: Sum.speedingCount },
};

const ONES = new Float64Array(LONGEST_SERIES).fill(1);
const ALL_DRIVING = 0;
const WHOLE_ROADS = SCOPES.flatMap(({ slot, road }, scope) => (road && !slot ? [scope] : []));

/** The features that come from one measure in one scope, each with its column and its place in `STATISTICS` (or -1). */
interface Source {
  definition: FeatureDefinition;
  outputs: { column: number; statistic: number }[];
  needsSeries: boolean;
  needsSpectrum: boolean;
}

/** The one function from daily aggregates to features, for training and serving alike. It computes only those named. */
export class Extractor {
  private readonly sources: Source[];
  private readonly eventRates: { column: number; event: HarshType }[];
  private readonly scopes: Scopes;
  private readonly statistics = new Float64Array(STATISTICS.length);
  private readonly ratios = new Float64Array(LONGEST_SERIES);

  constructor(
    readonly names: readonly string[],
    readonly basis: Basis,
  ) {
    const named = names.map((name, column) => ({ ...featureNamed(name), column }));
    const wanted = named.filter(({ event }) => !event);
    this.eventRates = named.flatMap(({ column, event }) => (event ? { column, event } : []));
    this.sources = [...groupBy(wanted, ({ scope, measure }) => `${scope} ${measure}`).values()].map((features) => ({
      definition: features[0],
      outputs: features.map(({ column, statistic }) => ({ column, statistic: STATISTICS.indexOf(statistic!) })),
      needsSeries: features.some(({ statistic }) => statistic),
      needsSpectrum: features.some(({ statistic }) => statistic === "spectral_centroid"),
    }));
    this.scopes = new Scopes([ALL_DRIVING, ...WHOLE_ROADS, ...wanted.map(({ scope }) => scope)]);
  }

  get needsEvents(): boolean {
    return this.eventRates.length > 0;
  }

  /** Writes the rates of events to their places in `row`. */
  extractEvents(tally: Tally, row: Float32Array | Float64Array): void {
    for (const { column, event } of this.eventRates) row[column] = eventRate(tally, event);
  }

  /** Writes a value for each other name to `row`, NaN for one that is missing, from the driving on `days`. Gives its km. */
  extract(blocks: readonly DayBlock[], days: readonly Day[], row: Float32Array | Float64Array): number {
    const { scopes, statistics, basis } = this;
    scopes.fill(blocks, days);
    const km = scopes.of(ALL_DRIVING).totalOf(Sum.km);
    // A device that cannot tell roads apart must not look like a driver who keeps off the dangerous ones.
    const hidesRoads =
      basis === "rates" && WHOLE_ROADS.reduce((sum, scope) => sum + scopes.of(scope).totalOf(Sum.km), 0) < km / 2;

    for (const { definition, outputs, needsSeries, needsSpectrum } of this.sources) {
      const sums = scopes.of(definition.scope);
      if (needsSeries)
        describeSeries(this.dailySeries(sums, definition.measure, days.length), needsSpectrum, statistics);
      for (const { column, statistic } of outputs) {
        if (hidesRoads && definition.road) row[column] = NaN;
        else if (statistic < 0) row[column] = this.staticValue(sums, definition.measure, days);
        else
          row[column] = statistics[statistic] / (basis === "rates" ? growthOf(STATISTICS[statistic], days.length) : 1);
      }
    }
    return km;
  }

  private staticValue(sums: ScopeSums, measure: Measure, days: readonly Day[]): number {
    const all = this.scopes.of(ALL_DRIVING);
    const firstToLast = all.count > 0 ? days[all.times[all.count - 1]] - days[all.times[0]] + 1 : 0;
    if (measure === "first_to_last_days") return firstToLast;

    const { top, bottom, scale = 1 } = FORMULAS[measure] ?? {};
    const amount = top === undefined ? sums.count : sums.totalOf(top);
    if (bottom !== undefined) return (scale * amount) / (sums.totalOf(bottom) || NaN);
    if (this.basis === "rates") return amount / days.length;
    return measure === "activity_index" || measure === "average_trips" ? amount / firstToLast : amount;
  }

  /** A day with no driving is 0, and for the measures of activity a day with any is 1. */
  private dailySeries({ count, times, daily }: ScopeSums, measure: Measure, length: number): SparseSeries {
    const { top, bottom, scale = 1 } = FORMULAS[measure] ?? {};
    if (top === undefined) return { length, count, times, values: ONES };
    if (bottom === undefined) return { length, count, times, values: daily[top] };
    const [{ ratios }, tops, bottoms] = [this, daily[top], daily[bottom]];
    for (let entry = 0; entry < count; entry++)
      ratios[entry] = bottoms[entry] > 0 ? (scale * tops[entry]) / bottoms[entry] : 0;
    return { length, count, times, values: ratios };
  }
}

/** How a statistic grows with the length of the series alone. */
function growthOf(statistic: Statistic, length: number): number {
  if (statistic === "above_mean" || statistic === "below_mean") return length;
  return statistic === "complexity" ? Math.sqrt(length - 1) : 1;
}
