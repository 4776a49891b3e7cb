import { chunksByWeight, mapAhead } from "../common/collections.js";
import { silently, type Progress } from "../common/progress.js";
import { everyVehicle, lockVehicles, type IdRange } from "../fleet/find-vehicles.js";
import type { Vehicle } from "../fleet/vehicle.js";
import type { Store } from "../store/store.js";
import { findInconsistent, rebuildVehicles } from "../telemetry/rebuild.js";
import { countTrips } from "../telemetry/trip-table.js";

export interface Verification {
  vehicles: number;
  /** The ids of those whose aggregates are not what their trips give. */
  differing: string[];
}

/** Few, since all their trips are held at once, and their writers wait meanwhile. */
const [VEHICLES_AT_ONCE, TRIPS_AT_ONCE] = [500, 10_000];

/** Recomputes every daily aggregate from the trips. With `repair`, it also stores the result. */
export async function verify(
  store: Store,
  options: { repair?: boolean; ids?: IdRange; progress?: Progress } = {},
): Promise<Verification> {
  const { repair = false, ids, progress = silently } = options;
  const total = await store.prisma.vehicle.count({ where: { id: { gt: ids?.after, lte: ids?.last ?? undefined } } });
  const check = (batch: Vehicle[]): Promise<Verification> =>
    store.transaction(async (transaction) => {
      const locked = await lockVehicles(
        transaction,
        batch.map(({ id }) => id),
      );
      const differing = await findInconsistent(transaction, [...locked.values()]);
      if (repair) await rebuildVehicles(transaction, differing);
      return { vehicles: locked.size, differing: differing.map(({ id }) => id) };
    });

  const whole: Verification = { vehicles: 0, differing: [] };
  for await (const { vehicles, differing } of mapAhead(batchesOf(store, ids), 2, check)) {
    whole.differing.push(...differing);
    progress("Verifying", (whole.vehicles += vehicles), total);
  }
  return whole;
}

async function* batchesOf(store: Store, ids: IdRange | undefined): AsyncGenerator<Vehicle[]> {
  for await (const vehicles of everyVehicle(store, VEHICLES_AT_ONCE, ids)) {
    const counts = await countTrips(
      store,
      vehicles.map(({ key }) => key),
    );
    yield* chunksByWeight(vehicles, TRIPS_AT_ONCE, (_, index) => counts[index]);
  }
}
