// The likeliest road is not the only one that a fix may be on, and a driver is held to the most lenient of them.
import { RANKS } from "../road.js";
import type { Edge } from "../tile.js";
import type { Step } from "./advance.js";
import type { Hop } from "./hops.js";
import { USUAL_REACH_M } from "./model.js";

/** Raises each fix of a hop between two states to the highest limit of the roads that it may be on. */
export function noteRivals(limits: Float32Array, { first, last, isDense }: Hop, from: Step, to: Step): void {
  const atFirst = rivalLimitOf(from);
  const atLast = rivalLimitOf(to);
  // Dense fixes are not misled by a road that crosses theirs. But where within a hop the limit changed is uncertain.
  const between = isDense
    ? Math.max(Math.min(atFirst, atLast), limitOf(from.spot?.edge), limitOf(to.spot?.edge))
    : Math.max(atFirst, atLast);
  limits.fill(between, first + 1, last);
  limits[first] = Math.max(limits[first], isDense ? between : atFirst);
  limits[last] = isDense ? between : atLast;
}

/** Of the roads near a state's fix that are at least as great as its own. */
function rivalLimitOf({ spot, rivals }: Step): number {
  let highest = 0;
  for (const { edge, awayM } of rivals) {
    const isAsGreat = RANKS.indexOf(edge.forward.rank) <= RANKS.indexOf(spot!.edge.forward.rank);
    if (isAsGreat && awayM <= USUAL_REACH_M) highest = Math.max(highest, limitOf(edge));
  }
  return highest;
}

function limitOf(edge: Edge | undefined): number {
  return edge ? Math.min(edge.forward.limitKmh, edge.backward.limitKmh) : 0;
}
