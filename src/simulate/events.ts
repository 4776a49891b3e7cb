import type { Instant } from "../common/calendar.js";
import { Dice } from "../learn/dice.js";
import { HARSH_TYPES, type HarshType } from "../telemetry/events/event.js";
import type { Policy } from "./policy.js";
import type { SimulatedTrip } from "./trips.js";

export interface SimulatedEvent {
  at: Instant;
  type: HarshType;
}

/** The typical driver's events a km, in the order of `HARSH_TYPES`. */
const RATES = [0.002, 0.005, 0.003];
/** Events fall on a grid of this step, so that a vehicle is back up to speed before the next, and before it arrives. */
const SPACING_MS = 30_000;

/** Each trip's events, in order. Hasty drivers have more, so the rates tell something of the true risk. */
export function drawEvents(
  { number, driver }: Policy,
  trips: readonly SimulatedTrip[],
  seed: number,
): SimulatedEvent[][] {
  // Streams from 0 up are the policies' and the trips', and -1 is the crashes'.
  const dice = new Dice(seed, -2 - 2 * number);
  const rates = RATES.map((rate) => (rate * Math.exp(0.45 * driver.haste) * dice.gamma(4)) / 4);
  const total = rates.reduce((sum, rate) => sum + rate);
  const shares = rates.map((rate) => rate / total);
  return trips.map(({ startedAt, endedAt, km }) => {
    const steps = Math.floor((endedAt - startedAt) / SPACING_MS);
    const times = new Set<Instant>();
    for (let left = steps > 1 ? dice.poisson(total * km) : 0; left > 0; left--) {
      times.add(startedAt + SPACING_MS * dice.between(1, steps));
    }
    return [...times].sort((a, b) => a - b).map((at) => ({ at, type: HARSH_TYPES[dice.pick(shares)] }));
  });
}
