import type { Day, DayRange } from "../../common/calendar.js";
import type { RoadType } from "../trip.js";
import { forEachCell, partOf, Sum, type DayBlock, type Slot } from "./cells.js";

export interface Driving {
  distanceKm: number;
  drivingMinutes: number;
  tripCount: number;
}

export interface DailyAggregate extends Driving {
  date: Day;
  parts: (Driving & { slot: Slot; roadType: RoadType })[];
}

/** The days of `range` on which the vehicle drove, in order. */
export function dailyAggregates(blocks: readonly DayBlock[], range: DayRange): DailyAggregate[] {
  const days: DailyAggregate[] = [];
  for (const block of blocks) {
    forEachCell(block, (date, cell, sums) => {
      if (date < range.from || date >= range.until) return;
      if (days.at(-1)?.date !== date) days.push({ date, distanceKm: 0, drivingMinutes: 0, tripCount: 0, parts: [] });
      const day = days[days.length - 1];
      const [distanceKm, drivingMinutes, tripCount] = [sums[Sum.km], sums[Sum.minutes], sums[Sum.trips]];
      day.parts.push({ ...partOf(cell), distanceKm, drivingMinutes, tripCount });
      day.distanceKm += distanceKm;
      day.drivingMinutes += drivingMinutes;
      day.tripCount += tripCount;
    });
  }
  return days;
}
