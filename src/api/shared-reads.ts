import DataLoader from "dataloader";
import { findVehicles } from "../fleet/find-vehicles.js";
import type { Vehicle } from "../fleet/vehicle.js";
import { Pricer } from "../pricing/pricer.js";
import { currentScheduleId, Schedule } from "../pricing/schedule.js";
import type { Store } from "../store/store.js";

const ACROSS_REQUESTS = { cache: false, batchScheduleFn: (dispatch: () => void) => void setImmediate(dispatch) };

/**
 * What nearly every request reads, asked of Postgres once for all the requests that arrive together. Nothing here is
 * older than the request that asks, so a new trip or model shows at once. It knows no viewer: resolvers use `Loaders`.
 */
export class SharedReads {
  readonly vehicles = new DataLoader<string, Vehicle | undefined>(
    async (ids) => {
      const found = await findVehicles(this.store, ids);
      return ids.map((id) => found.get(id));
    },
    { ...ACROSS_REQUESTS, maxBatchSize: 1_000 },
  );

  private readonly pricers = new DataLoader<"current", Pricer>(async (askers) => {
    const pricer = await this.pricerOf(await currentScheduleId(this.store));
    return askers.map(() => pricer);
  }, ACROSS_REQUESTS);

  private loaded?: { id: number; pricer: Promise<Pricer> };

  constructor(private readonly store: Store) {}

  currentPricer(): Promise<Pricer> {
    return this.pricers.load("current");
  }

  private pricerOf(id: number): Promise<Pricer> {
    if (this.loaded?.id !== id) {
      const pricer = Schedule.load(this.store, id).then((schedule) => new Pricer(this.store, schedule));
      // A failure must not be remembered.
      pricer.catch(() => (this.loaded = undefined));
      this.loaded = { id, pricer };
    }
    return this.loaded.pricer;
  }
}
