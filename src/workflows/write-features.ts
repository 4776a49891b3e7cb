import type { Day } from "../common/calendar.js";
import { chunksOf } from "../common/collections.js";
import { silently, type Progress } from "../common/progress.js";
import { Zone } from "../common/zone.js";
import { ALL_FEATURES, EVENT_FEATURES, WINDOW_DAYS } from "../features/catalogue.js";
import { extractInThreads, SUBJECTS_IN_A_BATCH } from "../features/extract-in-threads.js";
import type { Subject } from "../features/feature-rows.js";
import { writeTable, type Cells } from "../files/write-table.js";
import { everyVehicle } from "../fleet/find-vehicles.js";
import { nearestEnrolment } from "../fleet/vehicle.js";
import type { Store } from "../store/store.js";
import { hasHarshEvents } from "../telemetry/events/load-event-days.js";

export interface FeatureOptions {
  /** By default, today in each vehicle's zone. */
  asOf?: Day;
  window?: number;
  progress?: Progress;
}

/** Writes the paper's features for every vehicle, over the days of the window on which it was enrolled. */
export async function writeFeatures(
  store: Store,
  path: string,
  options: FeatureOptions,
): Promise<{ vehicles: number; features: number }> {
  const { window: windowDays = WINDOW_DAYS, progress = silently } = options;
  const names = [...ALL_FEATURES, ...((await hasHarshEvents(store)) ? EVENT_FEATURES : [])].map(({ name }) => name);
  const total = await store.prisma.vehicle.count();

  async function* subjects(): AsyncGenerator<(Subject & { id: string })[]> {
    for await (const vehicles of everyVehicle(store, 16 * SUBJECTS_IN_A_BATCH)) {
      const batch = vehicles.map((vehicle) => {
        const asOf = options.asOf ?? Zone.named(vehicle.timeZone).today();
        return { id: vehicle.id, key: vehicle.key, enrolment: nearestEnrolment(vehicle, asOf), asOfs: [asOf] };
      });
      yield* chunksOf(batch, SUBJECTS_IN_A_BATCH);
    }
  }
  async function* batches(): AsyncGenerator<Cells[]> {
    let done = 0;
    for await (const batch of extractInThreads(store, { names, basis: "totals", windowDays }, total, subjects())) {
      progress("Computing features", (done += batch.subjects.length), total);
      yield [batch.subjects.map(({ id }) => id), ...batch.columns];
    }
  }
  const columns = [
    { name: "vehicle_id", type: "text" as const },
    ...names.map((name) => ({ name, type: "number" as const })),
  ];
  return { vehicles: await writeTable(path, columns, batches()), features: names.length };
}
