import type { Day } from "../../common/calendar.js";
import { ROAD_TYPES, type RoadType } from "../trip.js";

export const SLOTS = ["early_morning", "morning_peak", "morning", "afternoon", "evening_peak", "night"] as const;
export type Slot = (typeof SLOTS)[number];

/** The local hour at which each slot starts, and the last one ends. */
export const SLOT_EDGES = [0, 6, 9, 12, 17, 20, 24];

/** A day has a cell for each slot and kind of road, numbered `slot * 4 + road`. */
export const DAY_CELLS = SLOTS.length * ROAD_TYPES.length;

export function partOf(cell: number): { slot: Slot; roadType: RoadType } {
  return { slot: SLOTS[Math.floor(cell / ROAD_TYPES.length)], roadType: ROAD_TYPES[cell % ROAD_TYPES.length] };
}

/** What a cell holds. Only sums, so that cells can be added in any grouping. */
export const Sum = {
  km: 0,
  minutes: 1,
  trips: 2,
  /** Instant speed times minutes, and those minutes, of the trips that gave one. */
  instantSpeedMinutes: 3,
  instantMinutes: 4,
  speedExcess: 5,
  speedingCount: 6,
} as const;
export const SUMS = 7;

export const BLOCK_DAYS = 16;

/**
 * The aggregates of 16 local days. `cells` holds the cells that saw driving, in order of day and cell. Each is a byte
 * for the day, a byte for the cell, a byte with a bit for each sum that is not zero, then those sums as doubles.
 */
export interface DayBlock {
  firstDay: Day;
  /** Bit n is set if the device gave any signal n days after `firstDay`. */
  signals: number;
  cells: Buffer;
}

export function firstDayOfBlock(day: Day): Day {
  return Math.floor(day / BLOCK_DAYS) * BLOCK_DAYS;
}

const sums = new Float64Array(SUMS);

/** `visit` must not keep `sums`, which is reused. */
export function forEachCell(block: DayBlock, visit: (day: Day, cell: number, sums: Float64Array) => void): void {
  const { cells, firstDay } = block;
  const view = new DataView(cells.buffer, cells.byteOffset, cells.length);
  for (let at = 0; at < cells.length;) {
    const day = firstDay + cells[at++];
    const cell = cells[at++];
    const present = cells[at++];
    for (let sum = 0; sum < SUMS; sum++) {
      if (present & (1 << sum)) {
        sums[sum] = view.getFloat64(at, true);
        at += 8;
      } else sums[sum] = 0;
    }
    visit(day, cell, sums);
  }
}

const packed = Buffer.alloc(BLOCK_DAYS * DAY_CELLS * (3 + 8 * SUMS));
const packedView = new DataView(packed.buffer, packed.byteOffset);

/** `sheet` has every sum of every cell of every day. `used` has, for each day, a bit for each cell to look at. */
export function packCells(sheet: Float64Array, used: Int32Array): Buffer {
  let end = 0;
  for (let day = 0; day < BLOCK_DAYS; day++) {
    for (let left = used[day]; left !== 0; left &= left - 1) {
      const cell = 31 - Math.clz32(left & -left);
      let present = 0;
      let at = end + 3;
      for (let sum = 0; sum < SUMS; sum++) {
        const value = sheet[(day * DAY_CELLS + cell) * SUMS + sum];
        if (value === 0) continue;
        present |= 1 << sum;
        packedView.setFloat64(at, value, true);
        at += 8;
      }
      packed[end] = day;
      packed[end + 1] = cell;
      packed[end + 2] = present;
      end = at;
    }
  }
  return Buffer.from(packed.subarray(0, end));
}

/** The days of the blocks on which the device gave any signal, in order. */
export function signalDays(blocks: readonly DayBlock[]): Day[] {
  const days: Day[] = [];
  for (const { firstDay, signals } of blocks) {
    for (let offset = 0; offset < BLOCK_DAYS; offset++) if (signals & (1 << offset)) days.push(firstDay + offset);
  }
  return days;
}
