import type { Instant } from "../common/calendar.js";

/** The paper's channels but acceleration, with fuel by the hour and manifold pressure, which many logs have instead. */
export const ENGINE_CHANNELS = [
  "rpm",
  "massAirFlowGps",
  "fuelLPer100Km",
  "fuelLph",
  "boostKpa",
  "manifoldKpa",
  "powerKw",
  "torqueNm",
] as const;

/** In the order in which they are stored. */
const CHANNELS = ["speedKmh", "latitude", "longitude", ...ENGINE_CHANNELS] as const;
export type Channel = (typeof CHANNELS)[number];

/** What was read at one moment. A log may read each channel at moments of its own. */
export type Sample = Partial<Record<Channel, number | null>> & {
  at: Instant;
  /** The time came with no offset, so it moves if the vehicle's zone is corrected. */
  isWallClock: boolean;
};

/** Samples in order of time, `WIDTH` numbers each: the instant, 1 for a wall-clock time, then each channel or NaN. */
export type Log = Float64Array;
export const WALL_CLOCK = 1;
const FIRST_CHANNEL = 2;
export const WIDTH = FIRST_CHANNEL + CHANNELS.length;

/** One channel of a log, where it was read. */
export interface Readings {
  times: Instant[];
  values: number[];
}

export function readingsOf(log: Log, channel: Channel): Readings {
  const readings: Readings = { times: [], values: [] };
  const offset = FIRST_CHANNEL + CHANNELS.indexOf(channel);
  for (let row = 0; row < log.length; row += WIDTH) {
    if (Number.isNaN(log[row + offset])) continue;
    readings.times.push(log[row]);
    readings.values.push(log[row + offset]);
  }
  return readings;
}

export function samplesOf(log: Log): Sample[] {
  return Array.from({ length: log.length / WIDTH }, (_, index) => {
    const row = log.subarray(index * WIDTH, (index + 1) * WIDTH);
    const sample: Sample = { at: row[0], isWallClock: row[WALL_CLOCK] === 1 };
    CHANNELS.forEach((channel, place) => {
      if (!Number.isNaN(row[FIRST_CHANNEL + place])) sample[channel] = row[FIRST_CHANNEL + place];
    });
    return sample;
  });
}

/** Adds samples that are in order of time. At a known moment a reading corrects the old one, and a blank leaves it. */
export function merge(stored: Log, samples: readonly Sample[]): { log: Log; changed: Sample[] } {
  const log = new Float64Array(stored.length + samples.length * WIDTH);
  const changed: Sample[] = [];
  let [next, end] = [0, 0];
  for (let index = 0; index < samples.length; end += WIDTH) {
    const [{ at }, first] = [samples[index], index];
    while (next < stored.length && stored[next] < at)
      for (let place = 0; place < WIDTH; place++) log[end++] = stored[next++];
    const isKnown = stored[next] === at;
    for (let place = 0; place < WIDTH; place++) log[end + place] = isKnown ? stored[next + place] : NaN;
    while (samples[index]?.at === at) write(samples[index++], log, end);
    let isSame = isKnown;
    for (let place = 0; isSame && place < WIDTH; place++) isSame = Object.is(log[end + place], stored[next + place]);
    if (!isSame) for (let each = first; each < index; each++) changed.push(samples[each]);
    if (isKnown) next += WIDTH;
  }
  log.set(stored.subarray(next), end);
  return { log: log.subarray(0, end + stored.length - next), changed };
}

function write(sample: Sample, log: Log, row: number): void {
  log[row] = sample.at;
  log[row + WALL_CLOCK] = Number(sample.isWallClock);
  for (let place = 0; place < CHANNELS.length; place++) {
    const value = sample[CHANNELS[place]];
    // As it will come back from the store, so that a repeated sample compares equal to its stored self.
    if (value != null) log[row + FIRST_CHANNEL + place] = Math.fround(value);
  }
}
