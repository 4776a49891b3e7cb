import { YEAR_DAYS, type Day, type DayRange } from "../common/calendar.js";
import { Dice } from "../learn/dice.js";
import { basePremiumOf, drawDriver, trueFrequency, type Driver, type RiskDesign } from "./driver.js";

export interface FleetDesign extends RiskDesign {
  vehicles: number;
  seed: number;
  period: DayRange;
}

export interface SimulatedClaim {
  occurredOn: Day;
  reportedOn: Day;
  amount: number;
  atFault: boolean;
  /** The first day on which the vehicle drives again. */
  repairedOn: Day;
}

export interface Policy {
  /** From 0. */
  number: number;
  id: string;
  timeZone: string;
  country: string;
  /** Latitude and longitude. */
  home: number[];
  vehicleType: string;
  enrolled: DayRange;
  basePremium: number;
  driver: Driver;
  frequency: number;
  claims: SimulatedClaim[];
}

/** None is west of Greenwich, so yesterday has ended in all of them. */
const PLACES = [
  { timeZone: "Europe/Rome", country: "IT", share: 0.55, home: [45.46, 9.19] },
  { timeZone: "Europe/London", country: "GB", share: 0.2, home: [52.48, -1.9] },
  { timeZone: "Europe/Helsinki", country: "FI", share: 0.1, home: [61.5, 23.76] },
  { timeZone: "Asia/Kolkata", country: "IN", share: 0.1, home: [28.61, 77.21] },
  { timeZone: "Australia/Adelaide", country: "AU", share: 0.05, home: [-34.6, 138.75] },
];
const LATE_JOINERS = 0.25;
const LEAVERS = 0.07;
const FAULTLESS_CLAIMS_A_YEAR = 0.004;
/** At the usual rate of claims. Where they are more frequent they are smaller, so that loss ratios stay realistic. */
const MEAN_CLAIM = 4_200;
const MEAN_REPORTING_DAYS = 8;

export function drawPolicy(design: FleetDesign, number: number): Policy {
  const { seed, period } = design;
  const dice = new Dice(seed, 2 * number);
  const driver = drawDriver(dice);
  const { timeZone, country, home } = PLACES[dice.pick(PLACES.map(({ share }) => share))];
  const from = dice.chance(LATE_JOINERS) ? dice.between(period.from, period.until) : period.from;
  const enrolled = { from, until: dice.chance(LEAVERS) ? dice.between(from, period.until) + 1 : period.until };
  const frequency = trueFrequency(driver, design);
  return {
    number,
    id: `sim-${seed}-${String(number + 1).padStart(6, "0")}`,
    ...{ timeZone, country, home, enrolled, driver, frequency },
    vehicleType: dice.chance(0.15) ? "van" : "car",
    basePremium: basePremiumOf(driver, design, dice),
    claims: drawClaims(dice, enrolled, frequency, MEAN_CLAIM / Math.max(1, design.claimRate)),
  };
}

function drawClaims(dice: Dice, { from, until }: DayRange, frequency: number, meanAmount: number): SimulatedClaim[] {
  const anyFrequency = frequency + FAULTLESS_CLAIMS_A_YEAR;
  const claims: SimulatedClaim[] = [];
  for (let onRoadSince = from; ; onRoadSince = claims[claims.length - 1].repairedOn) {
    const occurredOn = onRoadSince + Math.floor((YEAR_DAYS * dice.exponential()) / anyFrequency);
    if (occurredOn >= until) return claims;
    claims.push({
      occurredOn,
      reportedOn: occurredOn + Math.floor(MEAN_REPORTING_DAYS * dice.exponential()),
      amount: meanAmount * dice.logNormal(0.9),
      atFault: dice.chance(frequency / anyFrequency),
      repairedOn: occurredOn + dice.between(5, 36),
    });
  }
}
