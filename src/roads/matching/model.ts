// The hidden Markov model, after Newson and Krumm (2009). A state is a spot on a road, and every cost is the negative
// logarithm of a likelihood: normal in a fix's distance from its spot, and exponential in the detour on the way there.
import type { Rank, Road } from "../road.js";
import { SPEEDING_MARGIN_KMH } from "../speeding.js";
import type { Spot } from "../tile.js";
import type { Hop } from "./hops.js";

/** Of a fix from the middle of its road, the map's own error included. */
const DEVIATION_M = 12;
export const REACH_M = 50;
/** A fix that is close to some road is not taken for one beyond the usual reach, which saves work. */
export const CLOSE_M = 12;
export const USUAL_REACH_M = 35;
/** A device that reports seldom may do so from a yard, and a whole hop would be lost with that fix. */
export const SPARSE_REACH_M = 200;
/** A state that is this much costlier than the best is given up. */
export const BEAM = 8;
/** Beyond this, too many routes are as likely as the best. */
export const LONGEST_HOP_M = 45_000;

/** How much longer than a motorway each rank of road seems to one who chooses a route. */
const SLOWNESS: Record<Rank, number> = {
  motorway: 0,
  trunk: 0.1,
  primary: 0.25,
  secondary: 0.35,
  tertiary: 0.5,
  street: 0.8,
  access: 1.5,
  ferry: 1.5,
};
/** One who goes this much faster than a road allows is more likely on another beside it. */
const UNLIKELY_EXCESS_KMH = 25;

export function costOfSpot({ awayM, edge }: Spot, hop: Hop): number {
  const isTooFast = hop.kmh > Math.max(edge.forward.limitKmh, edge.backward.limitKmh) + UNLIKELY_EXCESS_KMH;
  return (awayM * awayM) / (2 * DEVIATION_M * DEVIATION_M) + (isTooFast ? 2 : 0);
}

/** The costs of the ways to make one hop. */
export class Travel {
  /** The least that a metre costs. The longer the hop, the less a detour says. */
  readonly perMetre: number;
  /** Of going by a way that the map does not have. */
  readonly offTheMap: number;
  /** How much the rank of a road matters: over a short hop the fixes decide, and over a long one drivers' habits. */
  private readonly habit: number;
  private readonly wrongWay: number;
  /** A road with a lower limit would mean speeding all the way. */
  private readonly lawfulKmh: number;

  constructor(private readonly hop: Hop) {
    const { metres, seconds, isDense } = hop;
    this.lawfulKmh = (3.6 * metres) / seconds - SPEEDING_MARGIN_KMH;
    this.perMetre = 1 / (isDense ? 8 : Math.min(8 + 0.04 * metres, 60));
    this.habit = isDense ? 0.1 : Math.min(0.1 + metres / 2000, 1);
    // Maps are sometimes wrong about one-way streets, and dense fixes can show it.
    this.wrongWay = isDense ? 1 : 3;
    // Hairpins can bring a vehicle back to where it was, at up to 20 m/s.
    const longestM = isDense ? 2.5 * metres + 50 : 3 * metres + 20 * Math.min(seconds, 120);
    const inTimeM = Math.max(2.5 * metres + 50, 45 * seconds);
    this.offTheMap = Math.min(longestM, inTimeM) * this.perMetre;
  }

  along(road: Road, metres: number): number {
    const unlawful = (road.isWrongWay ? this.wrongWay : 0) + (road.limitKmh < this.lawfulKmh ? 0.2 : 0);
    return metres * this.perMetre * (1 + this.habit * SLOWNESS[road.rank] + unlawful);
  }

  /** A way that is shorter than the fixes say is as unlikely as one that is longer. Else hairpins would be cut. */
  shortfall(wayM: number): number {
    return 2 * Math.max(this.hop.metres - wayM, 0) * this.perMetre;
  }
}
