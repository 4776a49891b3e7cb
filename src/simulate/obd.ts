import type { Instant } from "../common/calendar.js";
import { Dice } from "../learn/dice.js";

export interface LogDesign {
  vehicleId: string;
  startedAt: Instant;
  seed: number;
  /** Scales every acceleration; 1 is an ordinary driver. */
  temper?: number;
  /** Each stretch of the drive in turn, and its minutes. */
  route?: readonly (readonly [road: "urban" | "highway", minutes: number])[];
}

/** As `recordObdSamples` and `recordList` take it. */
export interface SimulatedSample {
  vehicleId: string;
  recordedAt: Date;
  speedKmh: number;
  rpm: number;
  massAirFlowGps: number;
}

const COMMUTE = [
  ["urban", 8],
  ["highway", 12],
  ["urban", 5],
] as const;

/** Speeds in km/h, and the hardest pull in km/h a second. */
const ROADS = {
  urban: { slowest: 25, fastest: 55, stopChance: 0.35, pull: 4 },
  highway: { slowest: 100, fastest: 130, stopChance: 0, pull: 2 },
};
/** Each gear's revolutions a minute for 1 km/h. */
const GEARS = [120, 68, 46, 34, 27, 22];
const [IDLE_RPM, SHIFT_RPM] = [800, 2_000];

/** One simulated drive, logged at 1 Hz. The driver makes for a new speed every half a minute or so. */
export function simulateObdLog({
  vehicleId,
  startedAt,
  seed,
  temper = 1,
  route = COMMUTE,
}: LogDesign): SimulatedSample[] {
  const dice = new Dice(seed, 0);
  const samples: SimulatedSample[] = [];
  let [kmh, change] = [0, 0];
  for (const [road, minutes] of route) {
    const { slowest, fastest, stopChance, pull } = ROADS[road];
    for (let second = 0, target = 0, until = 0; second < minutes * 60; second++) {
      if (second === until) {
        target = dice.chance(stopChance) ? 0 : dice.between(slowest, fastest);
        until += dice.between(15, 40);
      }
      const wanted = temper * Math.max(-1.5 * pull, Math.min(pull, (target - kmh) / 4));
      change = Math.max(-kmh, (change + wanted) / 2);
      kmh += change;
      const gear = GEARS.find((ratio) => ratio * kmh < SHIFT_RPM) ?? GEARS[GEARS.length - 1];
      const rpm = Math.max(IDLE_RPM, gear * kmh);
      const load = Math.max(0.2, 0.3 + (kmh / 160) ** 2 + change / 10);
      samples.push({
        vehicleId,
        recordedAt: new Date(startedAt + samples.length * 1000),
        speedKmh: Math.round(kmh),
        rpm: Math.round(rpm),
        massAirFlowGps: Math.round(1.5 * rpm * load) / 100,
      });
    }
  }
  return samples;
}
