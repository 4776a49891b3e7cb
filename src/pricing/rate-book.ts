import type { Day } from "../common/calendar.js";
import { mapAhead } from "../common/collections.js";
import { silently, type Progress } from "../common/progress.js";
import { Zone } from "../common/zone.js";
import { everyVehicle, type IdRange } from "../fleet/find-vehicles.js";
import type { Vehicle } from "../fleet/vehicle.js";
import { assess, NO_MODEL } from "../risk/assess.js";
import type { RiskModel } from "../risk/risk-model.js";
import type { Database } from "../store/store.js";
import { beforeSilence, type Rating } from "./adjustment.js";

export interface BookOptions {
  /** By default, today in each vehicle's zone. */
  asOf?: Day;
  ids?: IdRange;
  progress?: Progress;
}

/** Every vehicle's rating, in batches, in the order of the ids. */
export async function* rateBook(
  database: Database,
  model: RiskModel | undefined,
  options: BookOptions,
): AsyncGenerator<Rating[]> {
  const { asOf, ids, progress = silently } = options;
  const total = await database.prisma.vehicle.count({ where: { id: { gt: ids?.after, lte: ids?.last ?? undefined } } });
  let done = 0;
  for await (const ratings of mapAhead(everyVehicle(database, 500, ids), 2, (vehicles) =>
    rateVehicles(database, model, vehicles, asOf),
  )) {
    progress("Scoring", (done += ratings.length), total);
    yield ratings;
  }
}

export async function rateVehicles(
  database: Database,
  model: RiskModel | undefined,
  vehicles: Vehicle[],
  asOf?: Day,
): Promise<Rating[]> {
  const questions = vehicles.map((vehicle) => ({ vehicle, asOf: asOf ?? Zone.named(vehicle.timeZone).today() }));
  if (!model) return questions.map((question) => ({ ...question, risk: NO_MODEL }));
  const risks = await assess(database, model, questions);
  const earlier = questions.map((question, index) => beforeSilence(question, risks[index]));
  const earlierRisks = await assess(
    database,
    model,
    earlier.filter((question) => question !== undefined),
  );
  return questions.map((question, index) => ({
    ...question,
    risk: risks[index],
    beforeSilence: earlier[index] && earlierRisks.shift(),
  }));
}
