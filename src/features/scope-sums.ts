import type { Day } from "../common/calendar.js";
import { LONGEST_SERIES } from "../learn/series/sparse-series.js";
import { DAY_CELLS, forEachCell, partOf, SUMS, type DayBlock } from "../telemetry/days/cells.js";
import { SCOPES } from "./catalogue.js";

/** Off a power of two, so that a day's sums do not compete for one set of the cache. */
const STRIDE = LONGEST_SERIES + 8;

/** One scope's driving, on the `count` days that had any. */
export class ScopeSums {
  count = 0;
  /** Each such day's place in the series. */
  readonly times = new Int32Array(LONGEST_SERIES);
  private readonly table = new Float64Array(SUMS * STRIDE);
  /** For each of the sums, its value on each such day. */
  readonly daily = Array.from({ length: SUMS }, (_, sum) => this.table.subarray(sum * STRIDE, (sum + 1) * STRIDE));

  /** Times must not fall from one call to the next. */
  add(time: number, sums: Float64Array): void {
    const { table, count } = this;
    if (count > 0 && this.times[count - 1] === time) {
      for (let sum = 0; sum < SUMS; sum++) table[sum * STRIDE + count - 1] += sums[sum];
    } else {
      for (let sum = 0; sum < SUMS; sum++) table[sum * STRIDE + count] = sums[sum];
      this.times[this.count++] = time;
    }
  }

  totalOf(sum: number): number {
    const values = this.daily[sum];
    let total = 0;
    for (let entry = 0; entry < this.count; entry++) total += values[entry];
    return total;
  }
}

/** Adds daily aggregates up into the scopes that are wanted. */
export class Scopes {
  private readonly sums = new Map<number, ScopeSums>();
  private readonly ofCell: ScopeSums[][];

  constructor(wanted: Iterable<number>) {
    for (const scope of wanted) if (!this.sums.has(scope)) this.sums.set(scope, new ScopeSums());
    this.ofCell = Array.from({ length: DAY_CELLS }, (_, cell) => {
      const part = partOf(cell);
      return [...this.sums].flatMap(([scope, sums]) => {
        const { slot = part.slot, road = part.roadType } = SCOPES[scope];
        return slot === part.slot && road === part.roadType ? [sums] : [];
      });
    });
  }

  of(scope: number): ScopeSums {
    return this.sums.get(scope)!;
  }

  /** `days` are in order, and become the times 0, 1, 2 and so on. Driving on any other day is left out. */
  fill(blocks: readonly DayBlock[], days: readonly Day[]): void {
    for (const sums of this.sums.values()) sums.count = 0;
    let time = 0;
    const add = (day: Day, cell: number, sums: Float64Array): void => {
      while (time < days.length && days[time] < day) time++;
      if (time === days.length || days[time] !== day) return;
      const scopes = this.ofCell[cell];
      for (let index = 0; index < scopes.length; index++) scopes[index].add(time, sums);
    };
    for (const block of blocks) if (time < days.length) forEachCell(block, add);
  }
}
