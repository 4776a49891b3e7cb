import DataLoader from "dataloader";
import { findVehicles } from "../fleet/find-vehicles.js";
import type { Vehicle } from "../fleet/vehicle.js";
import { Scorer } from "../pricing/scorer.js";
import { currentTariffId, loadTariff } from "../pricing/tariff.js";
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

  private readonly scorers = new DataLoader<"current", Scorer | null>(async (askers) => {
    const id = await currentTariffId(this.store);
    const scorer = id === null ? null : await this.scorerOf(id);
    return askers.map(() => scorer);
  }, ACROSS_REQUESTS);

  private loaded?: { id: number; scorer: Promise<Scorer> };

  constructor(private readonly store: Store) {}

  /** Null until a model is promoted. */
  currentScorer(): Promise<Scorer | null> {
    return this.scorers.load("current");
  }

  private scorerOf(id: number): Promise<Scorer> {
    if (this.loaded?.id !== id) {
      const scorer = loadTariff(this.store, id).then((tariff) => new Scorer(this.store, tariff));
      // A failure must not be remembered.
      scorer.catch(() => (this.loaded = undefined));
      this.loaded = { id, scorer };
    }
    return this.loaded.scorer;
  }
}
