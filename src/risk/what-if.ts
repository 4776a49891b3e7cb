import { UserError } from "../common/errors.js";
import { Problem } from "../common/problem.js";
import {
  BLOCK_DAYS,
  DAY_CELLS,
  forEachCell,
  packCells,
  partOf,
  Sum,
  SUMS,
  type DayBlock,
  type Slot,
} from "../telemetry/days/cells.js";
import type { RoadType } from "../telemetry/trip.js";
import type { Risk } from "./assess.js";

/** A change to the driving in one slot, on one kind of road, both, or all of it. */
export interface DrivingChange {
  slot?: Slot | null;
  roadType?: RoadType | null;
  /** Multiplies the distance, time and trips of each day, and the speeding with them. */
  driving: number;
  /** Multiplies the speeding besides. */
  speeding: number;
}

const LARGEST_MULTIPLE = 10;
const MOST_CHANGES = DAY_CELLS;

/** A function that gives a block of daily aggregates as it would be after the changes. The device's signals stay. */
export function changedBy(changes: readonly DrivingChange[]): (block: DayBlock) => DayBlock {
  const multiples = changes.flatMap(({ driving, speeding }) => [driving, speeding]);
  if (changes.length > MOST_CHANGES || !multiples.every((multiple) => multiple >= 0 && multiple <= LARGEST_MULTIPLE)) {
    throw new UserError(
      `A what-if takes up to ${MOST_CHANGES} changes, each with multiples from 0 to ${LARGEST_MULTIPLE}.`,
    );
  }
  const scales = Array.from({ length: DAY_CELLS }, (_, cell) => scalesOf(cell, changes));
  const sheet = new Float64Array(BLOCK_DAYS * DAY_CELLS * SUMS);
  return (block) => {
    const used = new Int32Array(BLOCK_DAYS);
    forEachCell(block, (day, cell, sums) => {
      if (scales[cell][Sum.km] === 0) return;
      const offset = day - block.firstDay;
      used[offset] |= 1 << cell;
      for (let sum = 0; sum < SUMS; sum++)
        sheet[(offset * DAY_CELLS + cell) * SUMS + sum] = sums[sum] * scales[cell][sum];
    });
    return { ...block, cells: packCells(sheet, used) };
  };
}

function scalesOf(cell: number, changes: readonly DrivingChange[]): Float64Array {
  const part = partOf(cell);
  const scales = new Float64Array(SUMS).fill(1);
  for (const { slot, roadType, driving, speeding } of changes) {
    if ((slot ?? part.slot) !== part.slot || (roadType ?? part.roadType) !== part.roadType) continue;
    scales.set(scales.map((scale) => scale * driving));
    scales[Sum.speedExcess] *= speeding;
    scales[Sum.speedingCount] *= speeding;
  }
  return scales;
}

/** An explanation, where only driving less has raised the risk. */
export function surpriseIn(changes: readonly DrivingChange[], before: Risk, after: Risk): string | null {
  if (before instanceof Problem || after instanceof Problem || after.probability <= before.probability) return null;
  if (changes.some(({ driving, speeding }) => driving > 1 || speeding > 1)) return null;
  return "Driving less in this way raises the estimate: it changes the mix of the driving that is left, such as its speed or regularity.";
}
