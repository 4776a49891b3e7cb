import { mapAhead, sumOf } from "../common/collections.js";
import { silently, type Progress } from "../common/progress.js";
import { everyVehicle, lockVehicles, type IdRange } from "../fleet/find-vehicles.js";
import type { Store } from "../store/store.js";
import { countOutdated, rematchSome } from "../telemetry/points/rematch.js";

/** A vehicle, and how many of its trips have yet to be matched to the maps in use. */
export interface Outdated {
  id: string;
  trips: number;
}

export async function findOutdated(store: Store, ids?: IdRange): Promise<Outdated[]> {
  const outdated: Outdated[] = [];
  for await (const vehicles of everyVehicle(store, 500, ids)) {
    const counts = await countOutdated(
      store,
      vehicles.map(({ key }) => key),
    );
    for (const { id, key } of vehicles) if (counts.has(key)) outdated.push({ id, trips: counts.get(key)! });
  }
  return outdated;
}

/**
 * Brings every trip that still has its points, and all that depends on it, up to the maps in use. Each trip notes its
 * map, so a run that is killed loses nothing, and the next goes on from there.
 */
export async function rematch(
  store: Store,
  { ids, progress = silently }: { ids?: IdRange; progress?: Progress } = {},
): Promise<Outdated[]> {
  async function rematchVehicle({ id, trips }: Outdated): Promise<number> {
    for (let done: number | null = 0; done !== null;) {
      const after: number = done;
      done = await store.transaction(async (transaction) => {
        const vehicle = (await lockVehicles(transaction, [id])).get(id);
        return vehicle ? rematchSome(transaction, vehicle, after) : null;
      });
    }
    return trips;
  }

  const outdated = await findOutdated(store, ids);
  const total = sumOf(outdated, ({ trips }) => trips);
  let done = 0;
  for await (const trips of mapAhead(outdated, 2, rematchVehicle)) progress("Matching trips", (done += trips), total);
  return outdated;
}
