import { setImmediate } from "node:timers/promises";
import { metresBetween, type Fix } from "../../roads/geometry.js";
import { tileAt, xOf, yOf } from "../../roads/grid.js";
import type { Database } from "../../store/store.js";
import type { Allowance } from "./allowance.js";
import { offsetOf, SegmentFinder } from "./segment-finder.js";

/** Between points further apart, a straight line says too little of which road was taken. */
const LONGEST_HOP_M = 500;
/** A hop is looked up this often, so that it is shared among the segments that it passes. */
const SAMPLE_M = 20;
const CRAWL_KMH = 1;
const SAMPLES_AT_ONCE = 2_000;

/** Adds up how far some tracks went on each surveyed segment. */
export class SegmentOdometer {
  /** By the segment's key. */
  readonly km = new Map<number, number>();
  private readonly finders = new Map<number, SegmentFinder>();
  private sampled = 0;

  constructor(
    private readonly database: Database,
    private readonly allowance: Allowance,
  ) {}

  async add(track: readonly Fix[]): Promise<void> {
    for (let hop = 1; hop < track.length; hop++) {
      const [from, to] = [track[hop - 1], track[hop]];
      const metres = metresBetween(from, to);
      if (metres > LONGEST_HOP_M || isWaiting(from, to, metres)) continue;
      const samples = Math.ceil(metres / SAMPLE_M);
      const tile = tileAt(xOf(from.longitude), yOf(from.latitude));
      if (!this.finders.has(tile))
        this.finders.set(tile, await SegmentFinder.around(this.database, from, this.allowance));
      const [finder, going] = [this.finders.get(tile)!, offsetOf(from, to)];
      this.allowance.spend(samples - 1, "point");
      for (let sample = 0.5; sample < samples; sample++) {
        const latitude = from.latitude + ((to.latitude - from.latitude) * sample) / samples;
        const longitude = from.longitude + ((to.longitude - from.longitude) * sample) / samples;
        const key = finder.find({ latitude, longitude }, going);
        if (key !== undefined) this.km.set(key, (this.km.get(key) ?? 0) + metres / samples / 1000);
        if (++this.sampled % SAMPLES_AT_ONCE === 0) await setImmediate();
      }
    }
  }
}

/** A fix wanders while the vehicle waits, which would weigh a junction by the time spent at it. */
function isWaiting(from: Fix, to: Fix, metres: number): boolean {
  const reportedKmh = Math.max(from.speedKmh ?? Infinity, to.speedKmh ?? Infinity);
  return (3_600 * metres) / (to.at - from.at) < CRAWL_KMH || (reportedKmh < CRAWL_KMH && metres < 2 * SAMPLE_M);
}
