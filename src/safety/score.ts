import { sumOf } from "../common/collections.js";
import type { Observation } from "../telemetry/events/event-days.js";
import type { EventType } from "../telemetry/events/event.js";
import { BEHAVIOUR_LABELS, medianOf, type Behaviour } from "./card.js";
import { shareBelow } from "./fit/curve.js";

export interface Score {
  /** 0 to 100; higher is safer. */
  score: number;
  /** The most costly first. */
  behaviours: BehaviourScore[];
  /** Null if nothing would raise the score. */
  bestChange: Change | null;
}

export interface BehaviourScore {
  type: EventType;
  label: string;
  events: number;
  distanceKm: number;
  per100Km: number;
  typicalPer100Km: number;
  percentile: number;
  /** These add up to 1. */
  weight: number;
  pointsLost: number;
  /** Of all the points lost. */
  share: number;
}

export interface Change {
  type: EventType;
  advice: string;
  targetPer100Km: number;
  /** In points. */
  gain: number;
}

type Seen = Observation & { behaviour: Behaviour; weight: number };

const ADVICE: Record<EventType, string> = {
  harsh_acceleration: "Pull away more gently.",
  harsh_braking: "Leave more room ahead, and brake earlier.",
  harsh_cornering: "Slow down before bends and turns.",
  speeding: "Keep to the speed limit.",
};

/** 100 less the weighted mean of a driver's percentiles, over the behaviours that could be seen. */
export function scoreOf(seen: readonly Seen[]): Score {
  const totalWeight = sumOf(seen, ({ weight }) => weight);
  const parts = seen.map((one) => partOf({ ...one, weight: one.weight / totalWeight }));
  const lost = sumOf(parts, ({ part }) => part.pointsLost);
  const best = parts.map(({ change }) => change).reduce((a, b) => (b.gain > a.gain ? b : a));
  return {
    score: Math.max(0, 100 - lost),
    behaviours: parts
      .map(({ part }) => ({ ...part, share: lost > 0 ? part.pointsLost / lost : 0 }))
      .sort((a, b) => b.pointsLost - a.pointsLost),
    bestChange: best.gain > 0 ? best : null,
  };
}

function partOf({ behaviour, weight, events, km }: Seen): { part: Omit<BehaviourScore, "share">; change: Change } {
  const { type } = behaviour;
  const [rate, typical] = [events / km, medianOf(behaviour)];
  const percentile = 100 * shareBelow(behaviour, rate);
  // Far out in the tail, halving alone would seem to gain nothing.
  const target = Math.min(rate / 2, typical);
  const gain = weight * (percentile - 100 * shareBelow(behaviour, target));
  return {
    part: {
      ...{ type, label: BEHAVIOUR_LABELS[type], events, distanceKm: km },
      ...{ per100Km: 100 * rate, typicalPer100Km: 100 * typical },
      ...{ percentile, weight, pointsLost: weight * percentile },
    },
    change: { type, advice: ADVICE[type], targetPer100Km: 100 * target, gain },
  };
}
