import type { Instant } from "../common/calendar.js";
import { Dice } from "../learn/dice.js";
import type { SimulatedEvent } from "./events.js";
import type { Policy } from "./policy.js";
import type { SimulatedTrip } from "./trips.js";

export interface SimulatedPoint {
  at: Instant;
  latitude: number;
  longitude: number;
  speedKmh: number;
  heading: number;
}

// In m/s²: well under the thresholds of detection, and well over them.
const GENTLE = 1.6;
const HARSH_ALONG = 4;
const HARSH_ACROSS = 5;
/** A harsh move between two opposite ones would pass for a wrong reading, so the driver holds steady around it. */
const HOLD_MS = 3_000;
const METRES_A_DEGREE = 111_195;
const RADIANS = Math.PI / 180;

/** A track at 1 Hz for each trip, with a manoeuvre for each of its events. Each starts where the last ended, on no real road. */
export function* drawPoints(
  { number, home }: Policy,
  trips: readonly SimulatedTrip[],
  events: readonly SimulatedEvent[][],
  seed: number,
): Generator<SimulatedPoint[]> {
  const dice = new Dice(seed, -3 - 2 * number);
  let [latitude, longitude] = home.map((degrees) => degrees + 0.03 * dice.normal());
  for (const [index, { startedAt, endedAt, km }] of trips.entries()) {
    const harshAt = new Map(events[index].map(({ at, type }) => [at, type]));
    const track: SimulatedPoint[] = [];
    // Roughly homeward, so that no number of trips leaves the region.
    const course = Math.atan2(home[1] - longitude, home[0] - latitude) + 0.5 * dice.normal();
    let [speed, heading, turn, metresLeft, holdUntil] = [0, course, 0, 1000 * km, 0];
    for (let at = startedAt; at <= endedAt; at += 1000) {
      track.push({
        at,
        latitude,
        longitude,
        speedKmh: 3.6 * speed,
        heading: (((heading / RADIANS) % 360) + 360) % 360,
      });
      const secondsLeft = (endedAt - at) / 1000;
      const harsh = harshAt.get(at);
      const before = speed;
      if (harsh) holdUntil = at + HOLD_MS;
      if (harsh === "harsh_acceleration") speed += HARSH_ALONG;
      else if (harsh === "harsh_braking") speed = Math.max(0, speed - HARSH_ALONG);
      else if (harsh === "harsh_cornering") heading += HARSH_ACROSS / Math.max(speed, 4);
      else if (at > holdUntil && !harshAt.has(at + 1000)) {
        const cruising = metresLeft / Math.max(1, secondsLeft - speed / GENTLE / 2);
        const wanted = Math.min(cruising * (1 + 0.1 * Math.sin(at / 20_000)), GENTLE * (secondsLeft - 1));
        speed = Math.max(0, speed + clamped(wanted - speed, GENTLE));
        turn = clamped(0.9 * turn + 0.01 * dice.normal() + 0.001 * Math.sin(course - heading), GENTLE / (speed + 5));
        heading += turn;
      }
      const metres = (before + speed) / 2;
      metresLeft -= metres;
      latitude += (metres * Math.cos(heading)) / METRES_A_DEGREE;
      longitude += (metres * Math.sin(heading)) / METRES_A_DEGREE / Math.cos(latitude * RADIANS);
    }
    yield track;
  }
}

const clamped = (value: number, limit: number): number => Math.max(-limit, Math.min(value, limit));
