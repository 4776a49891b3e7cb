import { setImmediate as breathe } from "node:timers/promises";
import type { Fix } from "../geometry.js";
import { FIX_ERROR_M, type Odometer } from "../odometer.js";
import type { Road } from "../road.js";
import { Route, type Stretch } from "../route.js";
import type { Spot } from "../tile.js";
import { advance, type Step } from "./advance.js";
import { hopsOf, type Hop } from "./hops.js";
import type { Region } from "./region.js";
import { noteRivals, spotsAtFastest } from "./rivals.js";

/** About this far can be matched in a few milliseconds. */
const METRES_A_BREATH = 20_000;
/** Where dense fixes and the road differ in length by more, the vehicle turned back or took a way that is not mapped. */
const MOST_DISAGREEMENT = 0.3;

export async function matchTrack(track: readonly Fix[], odometer: Odometer, region: Region): Promise<Route> {
  const hops = hopsOf(track, odometer.metres);
  let states: Step[] = [];
  const atFastest = new Map<Hop, Spot[]>();
  let sinceBreathM = 0;
  for (const hop of hops) {
    let next: Step[];
    do {
      if (region.isIncomplete) await region.loadMissing();
      next = advance(states, hop, region);
      atFastest.set(hop, spotsAtFastest(hop, next, region));
    } while (region.isIncomplete);
    region.moveOnFrom((states = next));
    if ((sinceBreathM += hop.metres) < METRES_A_BREATH) continue;
    sinceBreathM = 0;
    await breathe();
  }
  return routeTo(states[0], hops, atFastest, odometer);
}

function routeTo(end: Step, hops: readonly Hop[], atFastest: Map<Hop, Spot[]>, odometer: Odometer): Route {
  const steps: Step[] = [];
  for (let step: Step | null = end; step; step = step.previous) steps.push(step);
  steps.reverse();

  const stretches: Stretch[] = [];
  const metres = new Float64Array(odometer.metres.length);
  const rivalLimits = new Float32Array(metres.length);
  // Rough fixes hide the bends of a road.
  const slackM = FIX_ERROR_M + 10 * (odometer.scatterM ?? 0);
  let from = 0;
  for (const hop of hops.slice(1)) {
    let to = from + 1;
    while (steps[to].vertex) to++;
    const roadM = steps[to].hopM;

    const isOnRoad = steps[to].road !== null && roadM > 0;
    const agrees = !hop.isDense || Math.abs(roadM - hop.metres) <= MOST_DISAGREEMENT * hop.metres + slackM;
    const hopM = isOnRoad && agrees ? roadM : hop.metres;
    const startM = metres[hop.first];
    if (isOnRoad) {
      const isSure = agrees && Math.max(steps[from].spot!.awayM, steps[to].spot!.awayM) <= FIX_ERROR_M;
      for (let step = from + 1, doneM = 0; step <= to; step++) {
        extend(stretches, steps[step].road, startM + ((doneM += steps[step].metres) / roadM) * hopM, isSure);
      }
    } else extend(stretches, null, startM + hopM, false);

    for (let fix = hop.first + 1; fix < hop.last; fix++) {
      metres[fix] = startM + ((odometer.metres[fix] - odometer.metres[hop.first]) / (hop.metres || 1)) * hopM;
    }
    metres[hop.last] = startM + hopM;
    noteRivals(rivalLimits, hop, steps[from], steps[to], atFastest.get(hop)!);
    from = to;
  }
  return stretches.length > 0
    ? new Route(atSea(stretches), metres, rivalLimits, odometer.scatterM)
    : Route.unknown(odometer);
}

function extend(stretches: Stretch[], road: Road | null, untilM: number, isSure: boolean): void {
  const last = stretches.at(-1);
  if (untilM <= (last?.untilM ?? 0)) return;
  if (last?.road === road && last.isSure === isSure) last.untilM = untilM;
  else stretches.push({ road, untilM, isSure });
}

/** A ferry keeps to its mapped line only near the quays. */
function atSea(stretches: Stretch[]): Stretch[] {
  stretches.forEach((stretch, index) => {
    const before = stretches[index - 1]?.road;
    if (!stretch.road && before?.rank === "ferry" && stretches[index + 1]?.road?.rank === "ferry")
      stretch.road = before;
  });
  return stretches;
}
