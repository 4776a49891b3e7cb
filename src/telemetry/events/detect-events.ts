import type { Instant } from "../../common/calendar.js";
import type { Point } from "../points/point.js";
import type { DrivingEvent, HarshType } from "./event.js";
import { motionsOf } from "./motion.js";

export type Thresholds = Record<HarshType, number>;

/** In g, held for about a second. */
const HARSH_G: Thresholds = { harsh_acceleration: 0.3, harsh_braking: 0.3, harsh_cornering: 0.4 };

const G = 9.80665;
/** Tyres give no more, so a greater change is the receiver's. */
const MOST_GRIP_G = 1.2;
/** Below this a heading is mostly noise. */
const SLOWEST_TURN_MPS = 15 / 3.6;
/** A receiver holds its speed near 0 as a vehicle pulls away, then catches up faster than the vehicle ever went. */
const SLOWEST_PULL_MPS = 10 / 3.6;
/** A manoeuvre that eases off for no longer than this is still the same one. */
const LONGEST_LULL_MS = 3000;

export interface Detection {
  /** In order. */
  events: DrivingEvent[];
  /** The distance over which an event would have been seen. */
  denseKm: number;
}

/** The harsh events in one trip's cleaned points. */
export function detectEvents(track: readonly Point[], thresholds: Thresholds = HARSH_G): Detection {
  const events: DrivingEvent[] = [];
  const accelerating = new Watch("harsh_acceleration", thresholds, events);
  const braking = new Watch("harsh_braking", thresholds, events);
  const cornering = new Watch("harsh_cornering", thresholds, events);
  let metres = 0;
  for (const { points, speeds, headings } of motionsOf(track)) {
    for (let to = 1; to < points.length; to++) {
      const point = points[to - 1];
      const seconds = (points[to].at - point.at) / 1000;
      const before = speeds[to - 1];
      const after = speeds[to];
      const forward = (after - before) / seconds / G;
      metres += ((before + after) / 2) * seconds;
      if (before >= SLOWEST_PULL_MPS) accelerating.see(forward, point, before);
      braking.see(-forward, point, before);
      if (headings && Math.min(before, after) >= SLOWEST_TURN_MPS) {
        const turnRate = Math.abs(headings[to] - headings[to - 1]) / seconds;
        cornering.see((((before + after) / 2) * turnRate) / G, point, before);
      }
    }
  }
  return { events, denseKm: metres / 1000 };
}

/** Makes one event of each manoeuvre that passes a threshold, at the place where it first does. */
class Watch {
  private readonly threshold: number;
  private open: { peakG: number } = { peakG: 0 };
  private lastHarshAt: Instant = -Infinity;

  constructor(
    private readonly type: HarshType,
    thresholds: Thresholds,
    private readonly events: DrivingEvent[],
  ) {
    this.threshold = thresholds[type];
  }

  see(g: number, { at, latitude, longitude }: Point, speed: number): void {
    if (!(g >= this.threshold && g <= MOST_GRIP_G)) return;
    if (at - this.lastHarshAt > LONGEST_LULL_MS) {
      const event = { at, type: this.type, latitude, longitude, speedKmh: speed * 3.6, peakG: g };
      this.events.push((this.open = event));
    }
    this.open.peakG = Math.max(this.open.peakG, g);
    this.lastHarshAt = at;
  }
}
