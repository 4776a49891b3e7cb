import DataLoader from "dataloader";
import { dateOf, type Day, type DayRange } from "../common/calendar.js";
import { remembering } from "../common/remembering.js";
import { Zone } from "../common/zone.js";
import { auditReading } from "../fleet/audit.js";
import { findClaims, type Claim } from "../fleet/claims.js";
import { listVehicles } from "../fleet/find-vehicles.js";
import { findModel, type StoredModel } from "../models/registry.js";
import type { Pricer } from "../pricing/pricer.js";
import { findQuote, findQuotes, type Quote } from "../pricing/quotes/quote.js";
import type { ExplainedRisk } from "../pricing/scorer.js";
import type { RiskQuestion } from "../risk/assess.js";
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

const modelFinder = (store: Store): ((version: string) => Promise<StoredModel | null>) =>
  remembering((version) => findModel(store, version));

/** One request's way to vehicles and their records. Made for one viewer, so no path through the graph can go round it. */
export class Loaders {
  private scheduleId?: number;
  private currentPricer?: Promise<Pricer>;
  private currentSeverity?: Promise<SeverityModel | null>;
  private days?: DataLoader<VehicleDays, DailyAggregate[]>;
  private positionReads?: DataLoader<number, void>;
  private readonly made = new Map<unknown, unknown>();

  constructor(
    private readonly store: Store,
    private readonly shared: SharedReads,
    private readonly viewer: Viewer,
  ) {}

  /** Null for one that is unknown or not the viewer's. */
  async vehicle(id: string): Promise<VehicleView | null> {
    const vehicle = await this.shared.vehicles.load(id);
    this.scheduleId ??= vehicle?.scheduleId;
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

  /** The same one throughout the request, even if a model is promoted or a plan activated meanwhile. */
  pricer(): Promise<Pricer> {
    return (this.currentPricer ??= this.shared.pricer(this.scheduleId));
  }

  async model(version: string | null): Promise<StoredModel | null> {
    return version === null ? null : this.once(modelFinder)(version);
  }

  severityModel(): Promise<SeverityModel | null> {
    return (this.currentSeverity ??= currentSeverityModel(this.store));
  }

  async risk(vehicle: VehicleView, asOf?: Day | null): Promise<ExplainedRisk> {
    return (await this.pricer()).risk(questionOf(vehicle, asOf));
  }

  /** Null for one that is unknown, or was issued for another policyholder. */
  async quote(id: string): Promise<Quote | null> {
    const quote = await findQuote(this.store, id);
    if (this.viewer.may(May.readTheBook)) return quote;
    const vehicle = quote?.subject && (await this.vehicle(quote.subject.vehicleId));
    return vehicle?.enrolments.some(({ ordinal }) => ordinal === quote!.subject!.ordinal) ? quote : null;
  }

  /** Newest first. */
  quotes({ key, enrolments }: VehicleView, count: number, before?: string): Promise<Quote[]> {
    const subject = { vehicleKey: key, ordinal: { in: enrolments.map(({ ordinal }) => ordinal) } };
    return findQuotes(this.store, { subject, id: { lt: before } }, count);
  }

  dailyAggregates({ key, visibleDays }: VehicleView, days: DayRange): Promise<DailyAggregate[]> {
    this.days ??= new DataLoader(
      async (requests) =>
        (await loadBlocks(this.store, requests)).map((blocks, index) => dailyAggregates(blocks, requests[index])),
      { cache: false, maxBatchSize: 16 },
    );
    return this.days.load({ key, ...overlapOf(days, visibleDays) });
  }

  /** Once for each vehicle in a request. */
  auditPositionsOf({ key }: VehicleView): Promise<void> {
    this.positionReads ??= new DataLoader(async (keys) => {
      await auditReading(this.store, this.viewer.asReader, "positions_read", keys);
      return keys.map(() => undefined);
    });
    return this.positionReads.load(key);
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
