import type { Day } from "../common/calendar.js";
import { LONGEST_SERIES } from "../learn/series/sparse-series.js";
import { DAY_CELLS, forEachCell, partOf, SUMS, type DayBlock } from "../telemetry/days/cells.js";
import { SCOPES } from "./catalogue.js";

/** One scope's driving, on the `count` days that had any. */
export class ScopeSums {
  count = 0;
  /** Each such day's place in the series. */
  readonly times = new Int32Array(LONGEST_SERIES);
  /** `SUMS` numbers for each such day. */
  readonly daily = new Float64Array(LONGEST_SERIES * SUMS);
  readonly total = new Float64Array(SUMS);

  clear(): void {
    this.count = 0;
    this.total.fill(0);
  }

  /** Times must not fall from one call to the next. */
  add(time: number, sums: Float64Array): void {
    const { daily, total } = this;
    const isNewDay = this.count === 0 || this.times[this.count - 1] !== time;
    if (isNewDay) this.times[this.count++] = time;
    const at = (this.count - 1) * SUMS;
    for (let sum = 0; sum < SUMS; sum++) {
      daily[at + sum] = isNewDay ? sums[sum] : daily[at + sum] + sums[sum];
      total[sum] += sums[sum];
    }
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
    for (const sums of this.sums.values()) sums.clear();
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
