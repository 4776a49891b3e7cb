import { metresBetween, type Fix } from "./geometry.js";
import { bindingLimit, type Route } from "./route.js";

/** Speeding is at least this far over the limit. */
export const SPEEDING_MARGIN_KMH = 10;

/** A shorter spell may be one wrong reading. */
const SHORTEST_SPELL_MS = 3000;
/** A spell that eases off for no longer than this is still the same one. */
const LONGEST_LULL_MS = 15_000;
/** A speed from positions is the mean over at least this long, and longer where they scatter. */
const WINDOW_MS = 6000;
const WINDOW_MS_A_METRE = 1500;
/** Presumed of fixes that are too far apart to show their own scatter. */
const USUAL_SCATTER_M = 10;
/** Three standard deviations of the distance between two fixes. */
const DOUBT_SCATTERS = 3 * Math.SQRT2;

export interface Spell {
  /** The place in the track of its first fix. */
  first: number;
  last: number;
  topKmh: number;
}

/** Each spell of speeding, in order. Every doubt about the speed, the place or the limit goes to the driver. */
export function findSpeeding(track: readonly Fix[], route: Route): Spell[] {
  const spells: Spell[] = [];
  let fix = 0;
  for (const stretch of route.stretches) {
    const least = bindingLimit(stretch) + SPEEDING_MARGIN_KMH;
    for (; fix < track.length && route.metres[fix] <= stretch.untilM; fix++) {
      if (least === Infinity || (track[fix].speedKmh ?? least) < least) continue;
      const kmh = speedIfSpeeding(track, route, fix);
      if (kmh === null) continue;
      const spell = spells.at(-1);
      if (spell && (spell.last === fix - 1 || track[fix].at - track[spell.last].at <= LONGEST_LULL_MS)) {
        spell.last = fix;
        spell.topKmh = Math.max(spell.topKmh, kmh);
      } else spells.push({ first: fix, last: fix, topKmh: kmh });
    }
  }
  return spells.filter((spell) => durationOf(track, spell) >= SHORTEST_SPELL_MS);
}

function speedIfSpeeding(track: readonly Fix[], route: Route, fix: number): number | null {
  let from = fix;
  let to = fix;
  let kmh = track[fix].speedKmh;
  if (kmh == null) {
    const scatterM = route.scatterM ?? USUAL_SCATTER_M;
    const windowMs = WINDOW_MS + WINDOW_MS_A_METRE * scatterM;
    while (from > 0 && track[fix].at - track[from - 1].at <= windowMs / 2) from--;
    while (to < track.length - 1 && track[to].at - track[from].at < windowMs) to++;
    const ms = track[to].at - track[from].at;
    if (ms < windowMs) return null;
    // In a straight line, since the route between two fixes is only the likeliest.
    kmh = ((metresBetween(track[from], track[to]) - DOUBT_SCATTERS * scatterM) / ms) * 3600;
  }
  const limit = route.highestLimit(from, to);
  return kmh >= limit + SPEEDING_MARGIN_KMH ? kmh : null;
}

/** A fix stands for half the time to each of its neighbours. */
function durationOf(track: readonly Fix[], { first, last }: Spell): number {
  const [before, after] = [track[Math.max(first - 1, 0)], track[Math.min(last + 1, track.length - 1)]];
  return (track[last].at + after.at - track[first].at - before.at) / 2;
}
