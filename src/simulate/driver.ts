import { sumOf } from "../common/collections.js";
import type { Dice } from "../learn/dice.js";

/** In the order of `ROAD_TYPES`. */
export const ROADS = [
  { type: "urban", share: 0.62, km: 5.5, kmh: 28, limit: 50, danger: 1.9 },
  { type: "extraurban", share: 0.28, km: 15, kmh: 58, limit: 90, danger: 1 },
  { type: "highway", share: 0.1, km: 42, kmh: 102, limit: 130, danger: 0.5 },
] as const;

/** In the order of `SLOTS`: the usual share of trips, and the danger of a kilometre. */
const SLOT_SHARES = [0.025, 0.19, 0.17, 0.3, 0.22, 0.095];
const SLOT_DANGERS = [5, 1, 0.8, 0.9, 1.1, 2.4];

/** Claims a year of the typical driver, who has this much danger in a day. */
const TYPICAL_FREQUENCY = 0.075;
const TYPICAL_DANGER = 30;
const BACKGROUND_EFFECT = 0.08;
/** The standard deviation of `dangerOfHabits`, measured over 100,000 drivers. */
const SPREAD_OF_HABITS = 0.445;

/** Habits that never change. */
export interface Driver {
  tripsADay: number;
  tripLength: number;
  slotShares: number[];
  roadShares: number[];
  /** A standard score: how much faster than others. */
  haste: number;
  /** From 0, for whom every day is alike, to 1, who alternates busy and quiet spells. */
  restlessness: number;
  /** A standard score of what a base premium knows and driving does not show, such as age. */
  background: number;
}

export interface RiskDesign {
  /** How strongly risk follows the amount, time, place and speed of driving: 1 is realistic, 0 is pure chance. */
  signal: number;
  /** How strongly it follows the rhythm of driving, which no static feature shows. */
  rhythm: number;
  /** Multiplies everyone's claims. */
  claimRate: number;
}

export function drawDriver(dice: Dice): Driver {
  const nightOwl = dice.logNormal(0.9);
  return {
    tripsADay: Math.min(9, 0.3 + 2 * dice.logNormal(0.45)),
    tripLength: dice.logNormal(0.35),
    slotShares: shares(
      SLOT_SHARES.map((share, slot) => share * (SLOT_DANGERS[slot] > 2 ? nightOwl : 1) * dice.logNormal(0.3)),
    ),
    roadShares: shares(ROADS.map(({ share }) => share * dice.logNormal(0.6))),
    haste: dice.normal(),
    restlessness: dice.uniform(),
    background: dice.normal(),
  };
}

/** The driver's true claims a year. */
export function trueFrequency(driver: Driver, { signal, rhythm, claimRate }: RiskDesign): number {
  const byHabits = dangerOfHabits(driver) + BACKGROUND_EFFECT * driver.background;
  return claimRate * TYPICAL_FREQUENCY * Math.exp(signal * byHabits + rhythm * 1.5 * (driver.restlessness - 0.5));
}

/**
 * It is right on average for what it knows: the driver's background, and a blurred view of the habits that explains a
 * quarter of their variance, as age, car and place do.
 */
export function basePremiumOf(driver: Driver, { signal }: RiskDesign, dice: Dice): number {
  const view = dangerOfHabits(driver) + Math.sqrt(3) * SPREAD_OF_HABITS * dice.normal();
  return 520 * Math.exp(signal * (view / 4 + BACKGROUND_EFFECT * driver.background));
}

/** In log-frequency. */
function dangerOfHabits(driver: Driver): number {
  return 0.65 * Math.log(dailyDanger(driver) / TYPICAL_DANGER) + 0.27 * driver.haste;
}

/** Kilometres a day, each weighted by when and where it is driven. */
function dailyDanger({ tripsADay, tripLength, slotShares, roadShares }: Driver): number {
  const when = sumOf(slotShares.keys(), (slot) => slotShares[slot] * SLOT_DANGERS[slot]);
  const where = sumOf(ROADS.keys(), (road) => roadShares[road] * ROADS[road].km * ROADS[road].danger);
  return tripsADay * tripLength * when * where;
}

function shares(weights: number[]): number[] {
  const total = sumOf(weights, (weight) => weight);
  return weights.map((weight) => weight / total);
}
