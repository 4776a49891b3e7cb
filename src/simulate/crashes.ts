import { Dice } from "../learn/dice.js";
import { sigmoid } from "../learn/exposure.js";

/** What each state adds to the log-odds of injury. Made up, so that about 19% of crashes injure, as in the paper's data. */
const EFFECTS: Record<string, Record<string, number>> = {
  lighting: { dark_unlit: 0.35, dark_lit: 0.15 },
  road_surface: { wet: -0.1, snow_or_ice: -0.55 },
  road_geometry: { curve: 0.25 },
  speed_limit: { "90": 0.35, "130": 0.45 },
  alcohol: { yes: 0.9 },
  drugs: { yes: 0.8 },
  distracted: { yes: 0.4 },
  pedestrian: { yes: 3 },
  deer: { yes: -2 },
  crash_type: { head_on: 1.3, angle: 0.45, sideswipe: -0.7 },
  vehicles_involved: { "3 or more": 0.6 },
};
const BASE_LOG_ODDS = -1.85;

/** Crashes with the factors of `structures/paper.yaml`. The column `simulated` marks any model that learns from them. */
export function drawCrashes(count: number, seed: number): Record<string, string>[] {
  const dice = new Dice(seed, -1);
  return Array.from({ length: count }, () => {
    const conditions = drawConditions(dice);
    const logOdds = Object.entries(conditions).reduce(
      (sum, [factor, state]) => sum + (EFFECTS[factor]?.[state] ?? 0),
      BASE_LOG_ODDS,
    );
    return { worst_injury: dice.chance(sigmoid(logOdds)) ? "injury" : "none", ...conditions, simulated: "yes" };
  });
}

function drawConditions(dice: Dice): Record<string, string> {
  const oneOf = (shares: Record<string, number>): string => Object.keys(shares)[dice.pick(Object.values(shares))];
  const yesBy = (share: number): string => (dice.chance(share) ? "yes" : "no");

  const day_of_week = oneOf({ weekday: 0.75, weekend: 0.25 });
  const time_of_day = oneOf(
    day_of_week === "weekend" ? { day: 0.5, evening: 0.25, night: 0.25 } : { day: 0.68, evening: 0.22, night: 0.1 },
  );
  const lighting = dice.chance({ day: 0.97, evening: 0.45 }[time_of_day] ?? 0.02)
    ? "daylight"
    : oneOf({ dark_lit: 0.45, dark_unlit: 0.55 });
  const weather = oneOf({ clear: 0.78, rain: 0.12, snow: 0.1 });
  const usualSurface = { rain: "wet", snow: "snow_or_ice" }[weather] ?? "dry";
  const road_class = oneOf({ urban: 0.55, rural: 0.3, highway: 0.15 });
  const alcohol = yesBy(time_of_day === "night" ? 0.15 : 0.02);
  const pedestrian = yesBy(road_class === "urban" ? 0.02 : 0.003);
  const deer = pedestrian === "yes" ? "no" : yesBy(lighting === "dark_unlit" ? 0.4 : 0.06);
  const isAlone = deer === "yes" || pedestrian === "yes" || dice.chance(0.2);
  return {
    ...{ day_of_week, time_of_day, lighting, weather },
    road_surface: dice.chance(0.85) ? usualSurface : oneOf({ dry: 0.4, wet: 0.4, snow_or_ice: 0.2 }),
    road_class,
    road_geometry: dice.chance(road_class === "rural" ? 0.25 : 0.08) ? "curve" : "straight",
    work_zone: yesBy(road_class === "highway" ? 0.06 : 0.015),
    speed_limit: dice.chance(0.85) ? ({ urban: "50", rural: "90" }[road_class] ?? "130") : "70",
    alcohol,
    drugs: yesBy(alcohol === "yes" ? 0.15 : 0.006),
    distracted: yesBy(0.06),
    ...{ pedestrian, deer },
    crash_type: isAlone ? "single_vehicle" : oneOf({ rear_end: 0.45, angle: 0.28, sideswipe: 0.22, head_on: 0.05 }),
    vehicles_involved: isAlone ? "1" : oneOf({ "2": 0.9, "3 or more": 0.1 }),
  };
}
