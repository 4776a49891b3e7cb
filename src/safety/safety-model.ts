import { formatDay, type Day } from "../common/calendar.js";
import { Problem, ProblemCode } from "../common/problem.js";
import { counted } from "../common/text.js";
import type { Database } from "../store/store.js";
import { currentPromotion, findModel } from "../models/registry.js";
import { observationOf, type Tally } from "../telemetry/events/event-days.js";
import { segmentKey, segmentName, type SafetyCard, type Segment, type SegmentTraits } from "./card.js";
import { drivesEnough, isFarEnough } from "./drivers.js";
import { essentialTypes } from "./fit-segments.js";
import { reportsType } from "./reporting.js";
import { scoreOf, type Score } from "./score.js";

export interface SafetyScore extends Score {
  asOf: Day;
  distanceKm: number;
  segment: Segment;
  model: SafetyModel;
}

export type Safety = SafetyScore | Problem;

export class SafetyModel {
  private readonly segments: Map<string, Segment>;

  constructor(
    readonly version: string,
    readonly card: SafetyCard,
  ) {
    this.segments = new Map(card.segments.map((segment) => [segmentKey(segment), segment]));
  }

  /** `tally` is of the window before `asOf`. */
  judge(vehicle: SegmentTraits, tally: Tally, asOf: Day): Safety {
    const { settings } = this.card;
    if (!drivesEnough(tally, settings)) {
      return new Problem(
        ProblemCode.INSUFFICIENT_DATA,
        `A safety score needs ${settings.minKm} km on ${counted(settings.minDays, "day")} before ${formatDay(asOf)}; ` +
          `this vehicle has ${Math.floor(tally.km)} km on ${counted(tally.drivingDays, "day")}.`,
      );
    }
    const segment = this.segments.get(segmentKey(vehicle));
    if (!segment) return notScored(vehicle, "it had no driver with enough driving when the model was trained");

    const essential = essentialTypes(settings);
    const seen = segment.behaviours
      .map((behaviour) => ({
        behaviour,
        weight: settings.weights[behaviour.type],
        ...observationOf(tally, behaviour.type, reportsType(segment, tally, behaviour.type)),
      }))
      .filter(({ km }) => isFarEnough(km, settings));
    if (segment.refusal === null && seen.some(({ behaviour }) => essential.includes(behaviour.type))) {
      return { ...scoreOf(seen), asOf, distanceKm: tally.km, segment, model: this };
    }

    const watchedKm = tally[essential[0]].watchedKm;
    const reports = essential.some((type) => reportsType(segment, tally, type) || tally[type].reported > 0);
    if (reports || isFarEnough(watchedKm, settings)) {
      return notScored(vehicle, segment.refusal ?? "too few of its devices report the events that this one does");
    }
    return new Problem(
      ProblemCode.INSUFFICIENT_DATA,
      `The device reports no events of its own, and ${Math.floor(watchedKm)} km of its driving ` +
        `was recorded closely enough to detect them; a safety score needs ${settings.minKm} km.`,
    );
  }
}

function notScored(segment: SegmentTraits, reason: string): Problem {
  return new Problem(
    ProblemCode.SEGMENT_NOT_SCORED,
    `This vehicle's segment (${segmentName(segment)}) has no safety score, as ${reason}.`,
  );
}

let loaded: SafetyModel | undefined;

/** The promoted one, or null. The store is asked every time; a version is a digest, so a loaded one never goes stale. */
export async function currentSafetyModel(database: Database): Promise<SafetyModel | null> {
  const version = (await currentPromotion(database, "safety"))?.modelVersion;
  if (version === undefined) return null;
  if (loaded?.version === version) return loaded;
  return (loaded = new SafetyModel(version, (await findModel(database, version))!.card as SafetyCard));
}
