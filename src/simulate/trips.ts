import { DAY_MS, HOUR_MS, MINUTE_MS, type Instant } from "../common/calendar.js";
import { Zone } from "../common/zone.js";
import { SLOT_EDGES } from "../telemetry/days/cells.js";
import { Dice } from "../learn/dice.js";
import { ROADS, type Driver } from "./driver.js";
import type { Policy } from "./policy.js";

export interface SimulatedTrip {
  startedAt: Instant;
  endedAt: Instant;
  km: number;
  instantKmh: number;
  road: (typeof ROADS)[number];
  speedingCount: number;
}

/** By the day's number, counted from a Thursday. */
const WEEKDAY_LOADS = [1.05, 1.15, 0.95, 0.7, 1.05, 1.05, 1.05];
const MEAN_SPELL_DAYS = 5;
const SHORTEST_PAUSE_MS = 6 * MINUTE_MS;

/** In order, and never overlapping. */
export function drawTrips({ number, timeZone, enrolled, driver, claims }: Policy, seed: number): SimulatedTrip[] {
  const dice = new Dice(seed, 2 * number + 1);
  const zone = Zone.named(timeZone);
  const end = zone.startOf(enrolled.until);
  const trips: SimulatedTrip[] = [];
  let isBusySpell = dice.chance(0.5);
  let freeAt = -Infinity;

  for (let day = enrolled.from; day < enrolled.until; day++) {
    if (dice.chance(1 / MEAN_SPELL_DAYS)) isBusySpell = !isBusySpell;
    if (claims.some(({ occurredOn, repairedOn }) => occurredOn < day && day < repairedOn)) continue;
    const load = WEEKDAY_LOADS[day % 7] * (1 + (isBusySpell ? 0.8 : -0.8) * driver.restlessness);
    const hours = Array.from({ length: dice.poisson(driver.tripsADay * load) }, () => {
      const slot = dice.pick(driver.slotShares);
      return SLOT_EDGES[slot] + dice.uniform() * (SLOT_EDGES[slot + 1] - SLOT_EDGES[slot]);
    });
    for (const hour of hours.sort((a, b) => a - b)) {
      const wanted = zone.instantOf({ ms: day * DAY_MS + 1000 * Math.floor(hour * 3600), isWallClock: true });
      const trip = drawTrip(dice, driver, Math.max(wanted, freeAt));
      if (trip.endedAt >= end) break;
      trips.push(trip);
      freeAt = trip.endedAt + SHORTEST_PAUSE_MS;
    }
  }
  return trips;
}

function drawTrip(dice: Dice, { roadShares, tripLength, haste }: Driver, startedAt: Instant): SimulatedTrip {
  const road = ROADS[dice.pick(roadShares)];
  const km = Math.min(700, 0.3 + road.km * tripLength * dice.logNormal(0.7));
  const kmh = Math.min(190, road.kmh * Math.exp(0.05 * haste) * dice.logNormal(0.17));
  return {
    startedAt,
    endedAt: startedAt + 1000 * Math.ceil(((km / kmh) * HOUR_MS) / 1000),
    km: Math.round(km * 100) / 100,
    instantKmh: Math.round(kmh * (10 + 1.5 * dice.uniform())) / 10,
    road,
    speedingCount: dice.poisson(0.015 * km * Math.exp(0.8 * haste)),
  };
}
