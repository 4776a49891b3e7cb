import type { DayRange } from "../../common/calendar.js";
import { sum } from "../../learn/arithmetic.js";
import { DAY_CELLS, forEachCell, partOf, Sum, type DayBlock, type Slot } from "../../telemetry/days/cells.js";
import type { SeverityLink } from "../plans/terms.js";

/** A side of driving that a plan ties to a factor of the severity network. */
export interface Condition {
  factor: string;
  /** The network's state for each of its levels. */
  states: string[];
  /** The features that tell the same, for a plan that bans some. */
  features: string[];
  /** Of one day's driving in one cell; -1 where it is not known. */
  levelOf(cell: number, sums: Float64Array): number;
}

/** For each condition, the share of the distance at each level. Null where that is known for under half of it. */
export type Mix = (number[] | null)[];

const DARK_SLOTS: Slot[] = ["early_morning", "night"];
const ROADS = ["urban", "extraurban", "highway"] as const;
const PARTS = Array.from({ length: DAY_CELLS }, (_, cell) => partOf(cell));
const DARKNESS_OF_CELL = PARTS.map(({ slot }) => Number(DARK_SLOTS.includes(slot)));
const ROAD_OF_CELL = PARTS.map(({ roadType }) => ROADS.findIndex((road) => road === roadType));

export function conditionsOf({ darkness, road, speed }: SeverityLink): Condition[] {
  const conditions: (Condition | null | undefined)[] = [
    darkness && {
      factor: darkness.factor,
      states: [darkness.light, darkness.dark],
      features: DARK_SLOTS.map((slot) => `${slot}_mileage`),
      levelOf: (cell) => DARKNESS_OF_CELL[cell],
    },
    road && {
      factor: road.factor,
      states: ROADS.map((name) => road[name]),
      features: ROADS.map((name) => `${name}_mileage`),
      levelOf: (cell) => ROAD_OF_CELL[cell],
    },
    speed && {
      factor: speed.factor,
      states: speed.bands.map(({ state }) => state),
      features: ["average_speed"],
      levelOf: (_, sums) =>
        speed.bands.findLastIndex(({ fromKmh }) => 60 * sums[Sum.km] >= fromKmh * sums[Sum.minutes]),
    },
  ];
  return conditions.filter((condition) => condition != null);
}

export function mixOf(conditions: readonly Condition[], blocks: readonly DayBlock[], { from, until }: DayRange): Mix {
  const distances = conditions.map(({ states }) => states.map(() => 0));
  let total = 0;
  const add = (day: number, cell: number, sums: Float64Array): void => {
    if (day < from || day >= until) return;
    total += sums[Sum.km];
    for (let index = 0; index < conditions.length; index++) {
      const level = conditions[index].levelOf(cell, sums);
      if (level >= 0) distances[index][level] += sums[Sum.km];
    }
  };
  for (const block of blocks) forEachCell(block, add);
  return distances.map((levels) => {
    const known = sum(levels);
    return known > 0 && known >= total / 2 ? levels.map((km) => km / known) : null;
  });
}
