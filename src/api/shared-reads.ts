import DataLoader from "dataloader";
import { findVehiclesWith } from "../fleet/find-vehicles.js";
import type { Vehicle } from "../fleet/vehicle.js";
import { Pricer } from "../pricing/pricer.js";
import { CURRENT_SCHEDULE_ID, currentScheduleId, Schedule } from "../pricing/schedule.js";
import type { Store } from "../store/store.js";

/**
 * What nearly every request reads, asked of Postgres in one statement for all the requests that are waiting. Nothing here
 * is older than the request that asks, so a new trip or model shows at once. It knows no viewer: resolvers use `Loaders`.
 */
export class SharedReads {
  /** Each comes with the id of the schedule that was in force when it was read. */
  readonly vehicles = new DataLoader<string, (Vehicle & { scheduleId: number }) | undefined>(
    async (ids) => {
      const reading = findVehiclesWith(this.store, ids, "scheduleId", CURRENT_SCHEDULE_ID);
      this.lastRead = reading.catch(() => undefined);
      const found = await reading;
      return ids.map((id) => found.get(id));
    },
    {
      cache: false,
      maxBatchSize: 1_000,
      // Waiting for the last read makes fewer and larger ones, and a statement costs as much as ten vehicles.
      batchScheduleFn: (dispatch) => void this.lastRead.then(() => setImmediate(dispatch)),
    },
  );

  private lastRead: Promise<unknown> = Promise.resolve();
  private loaded?: { id: number; pricer: Promise<Pricer> };

  constructor(private readonly store: Store) {}

  /** By default, of the schedule in force. */
  async pricer(scheduleId?: number): Promise<Pricer> {
    const id = scheduleId ?? (await currentScheduleId(this.store));
    if (this.loaded?.id !== id) {
      const pricer = Schedule.load(this.store, id).then((schedule) => new Pricer(this.store, schedule));
      // A failure must not be remembered.
      pricer.catch(() => (this.loaded = undefined));
      this.loaded = { id, pricer };
    }
    return this.loaded.pricer;
  }
}
