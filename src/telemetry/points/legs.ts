import type { Instant } from "../../common/calendar.js";
import type { Route, Stretch } from "../../roads/route.js";
import type { Spell } from "../../roads/speeding.js";
import type { Leg } from "../trip.js";
import { countBefore, type Point } from "./point.js";

/** A leg has a limit if the map states one for this much of it. */
const LEAST_STATED_SHARE = 0.95;
/** For sharing out time where a road has no limit, or there is no road. */
const TOP_PACE_KMH = 130;
const UNKNOWN_PACE_KMH = 60;

const isCarried = ({ road }: Stretch): boolean => road?.rank === "ferry";
const typeOf = ({ road }: Stretch): Leg["roadType"] => road?.type ?? "unknown";

/** One leg for each run of a route on one kind of road, and none for a crossing by ferry. */
export function legsAlong(track: readonly Point[], route: Route, spells: readonly Spell[]): Leg[] {
  const { stretches } = route;
  const ends = endTimes(track, route);
  const legs: Leg[] = [];
  for (let next = 0; next < stretches.length;) {
    const first = next;
    const [startM, startedAt] = first > 0 ? [stretches[first - 1].untilM, ends[first - 1]] : [0, track[0].at];
    const isAlike = (stretch: Stretch): boolean =>
      typeOf(stretch) === typeOf(stretches[first]) && isCarried(stretch) === isCarried(stretches[first]);
    let [doneM, statedM, limitTimesM] = [startM, 0, 0];
    for (; next < stretches.length && isAlike(stretches[next]); next++) {
      const { road, untilM } = stretches[next];
      if (road && !road.isGuessed && road.limitKmh < Infinity) {
        statedM += untilM - doneM;
        limitTimesM += road.limitKmh * (untilM - doneM);
      }
      doneM = untilM;
    }
    if (isCarried(stretches[first])) continue;
    const isWithin = (spell: Spell): boolean =>
      (first === 0 || startM < route.metres[spell.first]) && route.metres[spell.first] <= doneM;
    const hasLimit = statedM > 0 && statedM >= LEAST_STATED_SHARE * (doneM - startM);
    legs.push({
      startedAt,
      endedAt: ends[next - 1],
      distanceKm: (doneM - startM) / 1000,
      roadType: typeOf(stretches[first]),
      avgInstantSpeedKmh: meanReading(track, startedAt, ends[next - 1]),
      speedLimitKmh: hasLimit ? Math.round((10 * limitTimesM) / statedM) / 10 : null,
      speedingCount: statedM > 0 ? spells.filter(isWithin).length : null,
    });
  }
  return legs;
}

/** When each stretch ended. Between two points, time is shared out as if the vehicle kept to each road's limit. */
function endTimes(track: readonly Point[], { stretches, metres }: Route): Instant[] {
  const hoursOver = (fromM: number, toM: number, near: number): number => {
    let hours = 0;
    while (near > 0 && stretches[near - 1].untilM > fromM) near--;
    for (; fromM < toM && near < stretches.length; near++) {
      const { road, untilM } = stretches[near];
      hours += (Math.min(untilM, toM) - fromM) / 1000 / Math.min(road?.limitKmh ?? UNKNOWN_PACE_KMH, TOP_PACE_KMH);
      fromM = untilM;
    }
    return hours;
  };
  let to = 1;
  return stretches.map(({ untilM }, index) => {
    if (index === stretches.length - 1) return track[track.length - 1].at;
    while (to < track.length - 1 && metres[to] < untilM) to++;
    const share = hoursOver(metres[to - 1], untilM, index) / hoursOver(metres[to - 1], metres[to], index);
    return Math.round(track[to - 1].at + Math.min(share || 0, 1) * (track[to].at - track[to - 1].at));
  });
}

/** The mean of the device's speeds over a span, weighted by time. Null if it gave none. */
export function meanReading(track: readonly Point[], from: Instant, until: Instant): number | null {
  let [speedTimesMs, speedMs] = [0, 0];
  for (let to = Math.max(countBefore(track, from), 1); to < track.length && track[to - 1].at < until; to++) {
    const before = track[to - 1];
    const after = track[to];
    if (before.speedKmh === null || after.speedKmh === null) continue;
    const ms = Math.min(after.at, until) - Math.max(before.at, from);
    speedTimesMs += ((before.speedKmh + after.speedKmh) / 2) * ms;
    speedMs += ms;
  }
  return speedMs > 0 ? speedTimesMs / speedMs : null;
}
