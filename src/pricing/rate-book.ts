import type { Day } from "../common/calendar.js";
import { mapAhead } from "../common/collections.js";
import { silently, type Progress } from "../common/progress.js";
import { Zone } from "../common/zone.js";
import { everyVehicle, type IdRange } from "../fleet/find-vehicles.js";
import type { RiskQuestion } from "../risk/assess.js";
import type { Database } from "../store/store.js";

export interface BookOptions {
  /** By default, today in each vehicle's zone. */
  asOf?: Day;
  ids?: IdRange;
  progress?: Progress;
}

/** What `rate` gives for each batch of the book, in the order of the ids. */
export async function* rateBook<Rated>(
  database: Database,
  { asOf, ids, progress = silently }: BookOptions,
  rate: (questions: RiskQuestion[]) => Promise<Rated>,
): AsyncGenerator<Rated> {
  const total = await database.prisma.vehicle.count({ where: { id: { gt: ids?.after, lte: ids?.last ?? undefined } } });
  let done = 0;
  yield* mapAhead(everyVehicle(database, 500, ids), 2, async (vehicles) => {
    const rated = await rate(
      vehicles.map((vehicle) => ({ vehicle, asOf: asOf ?? Zone.named(vehicle.timeZone).today() })),
    );
    progress("Scoring", (done += vehicles.length), total);
    return rated;
  });
}
