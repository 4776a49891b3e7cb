import { parseDay, type Day } from "../common/calendar.js";
import { groupBy } from "../common/collections.js";
import { silently } from "../common/progress.js";
import type { Database } from "../store/store.js";
import { observationOf } from "../telemetry/events/event-days.js";
import type { EventType } from "../telemetry/events/event.js";
import { dayAfterNewestTrip } from "../telemetry/list-trips.js";
import { segmentKey, type SafetyCard, type Segment } from "./card.js";
import { loadDrivers, observationsOf, pooled, ratesOf } from "./drivers.js";
import { distanceLimit } from "./fit-segments.js";
import { distanceFrom } from "./fit/curve.js";
import { reportsType } from "./reporting.js";

const LARGEST_RATIO = 1.5;
/** With fewer events expected, chance alone could pass that ratio. */
const FEWEST_EXPECTED = 50;

/** How one behaviour of a scored segment stands against its curve. */
export interface BehaviourDrift {
  segment: Segment;
  type: EventType;
  drivers: number;
  /** Kolmogorov-Smirnov. Null if no driver is left. */
  distance: number | null;
  /** The last month's events a km over those at training, which shows a sudden change long before the curve does. */
  recentRatio: number | null;
  hasDrifted: boolean;
}

export interface SafetyDrift {
  asOf: Day;
  behaviours: BehaviourDrift[];
}

/** Reads the whole book. By default, as of the day after the newest trip. */
export async function measureDrift(database: Database, card: SafetyCard, wanted?: Day | null): Promise<SafetyDrift> {
  const { settings } = card;
  const asOf = wanted ?? (await dayAfterNewestTrip(database)) ?? parseDay(card.asOf)!;
  const bySegment = groupBy(await loadDrivers(database, asOf, settings, silently), ({ vehicle }) =>
    segmentKey(vehicle),
  );
  const driftOf = (segment: Segment): BehaviourDrift[] =>
    segment.behaviours.map((behaviour) => {
      const { type } = behaviour;
      const members = bySegment.get(segmentKey(segment)) ?? [];
      const rates = ratesOf(observationsOf(members, type, segment, settings));
      const distance = rates.length > 0 ? distanceFrom(behaviour, rates) : null;
      const lately = pooled(
        members.map(({ recent, tally }) => observationOf(recent, type, reportsType(segment, tally, type))),
      );
      const expected = lately.km * behaviour.pooledRate;
      const recentRatio = expected >= FEWEST_EXPECTED ? lately.events / expected : null;
      const hasDrifted =
        (distance ?? 0) > distanceLimit(rates.length, settings) ||
        Math.abs(Math.log(recentRatio ?? 1)) > Math.log(LARGEST_RATIO);
      return { segment, type, drivers: rates.length, distance, recentRatio, hasDrifted };
    });
  return { asOf, behaviours: card.segments.filter(({ refusal }) => refusal === null).flatMap(driftOf) };
}
