import { FIX_ERROR_M, type Odometer } from "./odometer.js";
import type { Road, RoadType } from "./road.js";

/** A part of a route that lies on one road. */
export interface Stretch {
  /** Null off the map. */
  road: Road | null;
  /** From the start of the route to the end of the stretch. */
  untilM: number;
  /** The fixes lie close to the road, and agree with its length. */
  isSure: boolean;
}

/** The way that a track took. */
export class Route {
  constructor(
    /** There is at least one. */
    readonly stretches: readonly Stretch[],
    /** The distance along the route to each fix. */
    readonly metres: Float64Array,
    /** For each fix, the highest limit of the roads that it may have been on. */
    private readonly rivalLimits: Float32Array,
    /** Of the fixes on each axis. Null if they are too far apart to tell. */
    readonly scatterM: number | null,
  ) {}

  static unknown({ metres, scatterM }: Odometer): Route {
    return new Route(
      [{ road: null, untilM: metres.at(-1) ?? 0, isSure: false }],
      metres,
      new Float32Array(metres.length),
      scatterM,
    );
  }

  /** The road of the fix that has this place in the track. */
  roadAt(fix: number): Road | null {
    return this.stretches[this.stretchAt(this.metres[fix])].road;
  }

  roadTypeAt(fix: number): RoadType {
    return this.roadAt(fix)?.type ?? "unknown";
  }

  /** The highest limit that may have applied from one fix to another. Infinity if any of it is unknown, guessed or unsure. */
  highestLimit(first: number, last: number): number {
    const fromM = this.metres[first] - FIX_ERROR_M;
    const toM = this.metres[last] + FIX_ERROR_M;
    let highest = 0;
    for (let fix = first; fix <= last; fix++) highest = Math.max(highest, this.rivalLimits[fix]);
    for (let index = this.stretchAt(fromM); index < this.stretches.length; index++) {
      const stretch = this.stretches[index];
      highest = Math.max(highest, bindingLimit(stretch));
      if (stretch.untilM >= toM) break;
    }
    return highest;
  }

  private stretchAt(metres: number): number {
    let low = 0;
    for (let high = this.stretches.length - 1; low < high;) {
      const middle = (low + high) >> 1;
      if (this.stretches[middle].untilM < metres) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** The limit that a driver can be held to, or Infinity. */
export function bindingLimit({ road, isSure }: Stretch): number {
  return road && isSure && !road.isGuessed && !road.isWrongWay ? road.limitKmh : Infinity;
}
