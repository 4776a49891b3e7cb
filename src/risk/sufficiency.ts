import { formatDay, utcDayOf, type Day } from "../common/calendar.js";
import { Problem, ProblemCode } from "../common/problem.js";
import { counted } from "../common/text.js";
import type { Evidence } from "../features/feature-rows.js";

export const FEWEST_OBSERVED_DAYS = 30;
const FEWEST_KM = 100;
const STALE_AFTER_SILENT_DAYS = 45;

class StaleData extends Problem {
  constructor(
    readonly lastSignal: Day,
    asOf: Day,
  ) {
    const silence = counted(asOf - lastSignal - 1, "day");
    const isFuture = asOf > utcDayOf(Date.now()) + 1;
    super(
      ProblemCode.STALE_DATA,
      `The device's last signal was on ${formatDay(lastSignal)}, and ${silence} of silence followed.` +
        (isFuture ? ` That counts the days that have not come yet, since ${formatDay(asOf)} is in the future.` : ""),
    );
  }
}

/** Why a vehicle cannot be rated on this much driving, if it cannot. Training leaves out the same rows. */
export function shortcomingOf({ observedDays, km, lastSignal }: Evidence, asOf: Day): Problem | undefined {
  // Staleness comes first, or a long enough silence would turn a surcharge into no rating at all.
  if (lastSignal !== undefined && asOf - lastSignal - 1 >= STALE_AFTER_SILENT_DAYS)
    return new StaleData(lastSignal, asOf);
  // Shares of trips that add up to exactly the minimum must not miss it by rounding.
  if (observedDays >= FEWEST_OBSERVED_DAYS && km >= FEWEST_KM - 1e-9) return undefined;
  return new Problem(
    ProblemCode.INSUFFICIENT_DATA,
    `A rating needs ${FEWEST_OBSERVED_DAYS} observed days and ${FEWEST_KM} km before ${formatDay(asOf)}; ` +
      `this vehicle has ${counted(observedDays, "day")} and ${Math.floor(km)} km.`,
  );
}
