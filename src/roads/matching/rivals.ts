// The likeliest road is not the only one that a fix may be on, and a driver is held to the most lenient of them.
import { xOf, yOf } from "../grid.js";
import { FIX_ERROR_M } from "../odometer.js";
import { RANKS } from "../road.js";
import { SPEEDING_MARGIN_KMH } from "../speeding.js";
import type { Edge, Spot } from "../tile.js";
import type { Step } from "./advance.js";
import type { Hop } from "./hops.js";
import { USUAL_REACH_M } from "./model.js";
import type { Region } from "./region.js";

/** Where a hop's fastest fix seems to be speeding, the roads near it: the model may have passed over a short one. */
export function spotsAtFastest({ fastest }: Hop, states: readonly Step[], region: Region): Spot[] {
  const isOverLimit = ({ spot }: Step): boolean => (fastest.speedKmh ?? 0) >= limitOf(spot?.edge) + SPEEDING_MARGIN_KMH;
  return states.some(isOverLimit) ? region.spotsNear(xOf(fastest.longitude), yOf(fastest.latitude), FIX_ERROR_M) : [];
}

/** Raises each fix of a hop between two states to the highest limit of the roads that it may be on. */
export function noteRivals(
  limits: Float32Array,
  { first, last, isDense }: Hop,
  from: Step,
  to: Step,
  atFastest: readonly Spot[],
): void {
  const atFirst = rivalLimitOf(from.spot, from.rivals);
  const atLast = rivalLimitOf(to.spot, to.rivals);
  // Dense fixes are not misled by a road that crosses theirs. But where within a hop the limit changed is uncertain.
  const between = isDense
    ? Math.max(
        Math.min(atFirst, atLast),
        limitOf(from.spot?.edge),
        limitOf(to.spot?.edge),
        rivalLimitOf(to.spot, atFastest),
      )
    : Math.max(atFirst, atLast);
  limits.fill(between, first + 1, last);
  limits[first] = Math.max(limits[first], isDense ? between : atFirst);
  limits[last] = isDense ? between : atLast;
}

/** Of the roads near a fix, those that are at least as great as a state's own. */
function rivalLimitOf(spot: Spot | null, rivals: readonly Spot[]): number {
  if (!spot) return 0;
  let highest = 0;
  for (const { edge, awayM } of rivals) {
    const isAsGreat = RANKS.indexOf(edge.forward.rank) <= RANKS.indexOf(spot.edge.forward.rank);
    if (isAsGreat && awayM <= USUAL_REACH_M) highest = Math.max(highest, limitOf(edge));
  }
  return highest;
}

function limitOf(edge: Edge | undefined): number {
  return edge ? Math.min(edge.forward.limitKmh, edge.backward.limitKmh) : 0;
}
