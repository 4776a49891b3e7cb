import DataLoader from "dataloader";
import { dateOf, type Day, type DayRange } from "../common/calendar.js";
import { Zone } from "../common/zone.js";
import { findClaims, type Claim } from "../fleet/claims.js";
import { listVehicles } from "../fleet/find-vehicles.js";
import { adjust, type Adjustment } from "../pricing/adjustment.js";
import type { ExplainedRisk, Scorer } from "../pricing/scorer.js";
import { NO_MODEL, type RiskQuestion } from "../risk/assess.js";
import { currentSeverityModel } from "../severity/current-model.js";
import type { SeverityModel } from "../severity/severity-model.js";
import type { Store } from "../store/store.js";
import { loadBlocks, type VehicleDays } from "../telemetry/days/block-table.js";
import { dailyAggregates, type DailyAggregate } from "../telemetry/days/daily-aggregates.js";
import type { Exclusion } from "../telemetry/exclusions.js";
import type { TripFilter } from "../telemetry/list-trips.js";
import type { TripStatus } from "../telemetry/trip.js";
import { May, type Viewer } from "./auth/roles.js";
import type { SharedReads } from "./shared-reads.js";
import { overlapOf, viewOf, visibleSpan, type VehicleView } from "./vehicle-view.js";

/** One request's way to vehicles and their records. Made for one viewer, so no path through the graph can go round it. */
export class Loaders {
  private currentScorer?: Promise<Scorer | null>;
  private currentSeverity?: Promise<SeverityModel | null>;
  private days?: DataLoader<VehicleDays, DailyAggregate[]>;
  private readonly made = new Map<unknown, unknown>();

  constructor(
    private readonly store: Store,
    private readonly shared: SharedReads,
    private readonly viewer: Viewer,
  ) {}

  /** Null for one that is unknown or not the viewer's. */
  async vehicle(id: string): Promise<VehicleView | null> {
    // Most requests for a vehicle go on to its risk, so the model is looked up meanwhile. A failure is reported there.
    this.scorer().catch(() => undefined);
    const vehicle = await this.shared.vehicles.load(id);
    return vehicle ? viewOf(vehicle, this.viewer) : null;
  }

  /** Up to `count`, in the order of their ids. */
  async vehicles(count: number, after?: string): Promise<VehicleView[]> {
    const policyholderId = this.viewer.may(May.readTheBook) ? undefined : this.viewer.subject!;
    const found = await listVehicles(this.store, count, { after, policyholderId });
    const views = found.flatMap((vehicle) => viewOf(vehicle, this.viewer) ?? []);
    const maySoldOnesHideMore = views.length < count && found.length === count;
    return maySoldOnesHideMore
      ? [...views, ...(await this.vehicles(count - views.length, found[count - 1].id))]
      : views;
  }

  /** What `make` gives, made once in a request: a model in use, say, or a DataLoader. */
  once<Made>(make: (store: Store) => Made): Made {
    if (!this.made.has(make)) this.made.set(make, make(this.store));
    return this.made.get(make) as Made;
  }

  /** The same one throughout the request, even if a model is promoted meanwhile. */
  scorer(): Promise<Scorer | null> {
    return (this.currentScorer ??= this.shared.currentScorer());
  }

  severityModel(): Promise<SeverityModel | null> {
    return (this.currentSeverity ??= currentSeverityModel(this.store));
  }

  async risk(vehicle: VehicleView, asOf?: Day | null): Promise<ExplainedRisk> {
    return (await this.scorer())?.risk(questionOf(vehicle, asOf)) ?? NO_MODEL;
  }

  async adjustment(vehicle: VehicleView, asOf?: Day | null, basePremium?: string | null): Promise<Adjustment> {
    const [scorer, question] = [await this.scorer(), questionOf(vehicle, asOf)];
    return adjust(
      scorer?.tariff ?? null,
      scorer ? await scorer.rating(question) : { ...question, risk: NO_MODEL },
      basePremium,
    );
  }

  dailyAggregates({ key, visibleDays }: VehicleView, days: DayRange): Promise<DailyAggregate[]> {
    this.days ??= new DataLoader(
      async (requests) =>
        (await loadBlocks(this.store, requests)).map((blocks, index) => dailyAggregates(blocks, requests[index])),
      { cache: false, maxBatchSize: 16 },
    );
    return this.days.load({ key, ...overlapOf(days, visibleDays) });
  }

  tripFilter(vehicle: VehicleView, statuses: readonly TripStatus[]): TripFilter {
    return { key: vehicle.key, statuses, ...visibleSpan(vehicle) };
  }

  claims({ key, visibleDays }: VehicleView): Promise<Claim[]> {
    const occurredOn = { gte: dateOf(visibleDays.from), lt: dateOf(visibleDays.until) };
    return findClaims(this.store, { vehicleKey: key, withdrawn: false, occurredOn });
  }

  exclusions(vehicle: VehicleView): Promise<Exclusion[]> {
    const { from, to } = visibleSpan(vehicle);
    const startsAt = { gte: new Date(from), lte: new Date(to) };
    return this.store.prisma.exclusion.findMany({
      where: { vehicleKey: vehicle.key, startsAt },
      orderBy: { startsAt: "desc" },
    });
  }
}

export function questionOf(vehicle: VehicleView, asOf?: Day | null): RiskQuestion {
  return { vehicle, asOf: asOf ?? Zone.named(vehicle.timeZone).today() };
}
