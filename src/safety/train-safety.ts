import { formatDay, type Day } from "../common/calendar.js";
import { UserError } from "../common/errors.js";
import { silently, type Progress } from "../common/progress.js";
import { counted } from "../common/text.js";
import { isSimulated } from "../fleet/vehicle.js";
import { storeModel } from "../models/registry.js";
import type { Database } from "../store/store.js";
import { dayAfterNewestTrip } from "../telemetry/list-trips.js";
import { segmentName, type SafetyCard, type Segment } from "./card.js";
import { loadDrivers } from "./drivers.js";
import { fitSegments } from "./fit-segments.js";
import { packSafety } from "./model-file.js";
import { DEFAULT_SETTINGS, type SafetySettings } from "./settings.js";

export interface SafetyTraining {
  /** By default, the day after the newest trip. */
  asOf?: Day;
  settings?: Partial<SafetySettings>;
  progress?: Progress;
}

/** Fits each segment's curves and stores them as a model. It is not promoted. */
export async function trainSafety(
  database: Database,
  training: SafetyTraining,
): Promise<{ version: string; card: SafetyCard }> {
  const settings = { ...DEFAULT_SETTINGS, ...training.settings };
  const asOf = training.asOf ?? (await dayAfterNewestTrip(database));
  if (asOf === null) throw new UserError("There are no trips to train on; import trips and events, or points, first.");
  const drivers = await loadDrivers(database, asOf, settings, training.progress ?? silently);
  if (drivers.length === 0) {
    throw new UserError(
      `No vehicle drove ${settings.minKm} km on ${counted(settings.minDays, "day")} in the ${settings.window} days ` +
        `before ${formatDay(asOf)}; import more driving, or check --as-of.`,
    );
  }
  const segments = fitSegments(drivers, settings);
  const card: SafetyCard = {
    kind: "safety",
    simulated: drivers.some(({ vehicle }) => isSimulated(vehicle)),
    auc: null,
    objections: objectionsTo(segments),
    asOf: formatDay(asOf),
    settings,
    segments,
  };
  return { version: await storeModel(database, card, packSafety(card)), card };
}

function objectionsTo(segments: readonly Segment[]): string[] {
  if (segments.some(({ refusal }) => refusal === null)) return [];
  return [`no segment gives a score, not even the largest (${segmentName(segments[0])}), as ${segments[0].refusal}`];
}
