import { DAY_MS, HOUR_MS, MINUTE_MS, type Day, type DayRange } from "../../common/calendar.js";
import type { Zone } from "../../common/zone.js";
import { SPEEDING_MARGIN_KMH } from "../../roads/speeding.js";
import { ROAD_TYPES, type Leg, type Trip } from "../trip.js";
import { BLOCK_DAYS, DAY_CELLS, forEachCell, packCells, SLOT_EDGES, Sum, SUMS, type DayBlock } from "./cells.js";

const SLOT_OF_HOUR = Uint8Array.from({ length: 24 }, (_, hour) => SLOT_EDGES.findLastIndex((edge) => edge <= hour));

/** One block's days, unpacked so that trips can be added up in them. */
export class Sheet {
  private readonly sums = new Float64Array(BLOCK_DAYS * DAY_CELLS * SUMS);
  private readonly used = new Int32Array(BLOCK_DAYS);
  private firstDay: Day = 0;
  private signals = 0;

  /** Starts a block from what is stored of it, less the days that are about to be rebuilt. */
  open(firstDay: Day, stored: DayBlock | undefined, rebuilt: DayRange): void {
    this.firstDay = firstDay;
    this.signals = stored?.signals ?? 0;
    this.used.fill(0);
    for (let day = rebuilt.from; day < rebuilt.until; day++) this.signals &= ~(1 << (day - firstDay));
    if (!stored) return;
    forEachCell(stored, (day, cell, sums) => {
      if (day < rebuilt.from || day >= rebuilt.until) this.sums.set(sums, this.cellAt(day, cell));
    });
  }

  addSignal(day: Day): void {
    this.signals |= 1 << (day - this.firstDay);
  }

  /** Adds what a trip did on the days from `from` before `until`. It counts as one trip, where it starts. */
  addTrip(trip: Trip, zone: Zone, from: Day, until: Day): void {
    if (!trip.details) return this.addLeg(trip, trip, true, zone, from, until);
    trip.details.legs.forEach((leg, index) => this.addLeg(trip, leg, index === 0, zone, from, until));
  }

  /** Undefined if no day had any signal. */
  close(): DayBlock | undefined {
    if (this.signals === 0) return undefined;
    return { firstDay: this.firstDay, signals: this.signals, cells: packCells(this.sums, this.used) };
  }

  /** Shares a leg out among the slots that it crosses, in proportion to time. */
  private addLeg(trip: Trip, leg: Leg, isFirst: boolean, zone: Zone, from: Day, until: Day): void {
    const duration = leg.endedAt - leg.startedAt;
    // Between sparse points a leg's own time is an estimate, which alone must accuse nobody.
    const excess = trip.fromPoints && !leg.speedingCount ? 0 : speedExcessOf(leg);
    let start = leg.startedAt;
    do {
      const wall = start + zone.offsetAt(start);
      const day = Math.floor(wall / DAY_MS);
      const timeOfDay = wall - day * DAY_MS;
      const slot = SLOT_OF_HOUR[Math.floor(timeOfDay / HOUR_MS)];
      const end = zone.steadyUntil(start, Math.min(leg.endedAt, start + SLOT_EDGES[slot + 1] * HOUR_MS - timeOfDay));
      if (from <= day && day < until) {
        this.addSignal(day);
        if (trip.status === "counted") {
          const at = this.cellAt(day, slot * ROAD_TYPES.length + ROAD_TYPES.indexOf(leg.roadType));
          this.addShare(at, leg, excess, duration > 0 ? (end - start) / duration : 1, (end - start) / MINUTE_MS);
          if (isFirst && start === leg.startedAt) this.sums[at + Sum.trips]++;
        }
      }
      start = end;
    } while (start < leg.endedAt);
  }

  private addShare(at: number, leg: Leg, excess: number, share: number, minutes: number): void {
    const { sums } = this;
    sums[at + Sum.km] += leg.distanceKm * share;
    sums[at + Sum.minutes] += minutes;
    sums[at + Sum.speedExcess] += excess * share;
    sums[at + Sum.speedingCount] += (leg.speedingCount ?? 0) * share;
    if (leg.avgInstantSpeedKmh === null) return;
    sums[at + Sum.instantSpeedMinutes] += leg.avgInstantSpeedKmh * minutes;
    sums[at + Sum.instantMinutes] += minutes;
  }

  /** Where a cell's sums start. They are cleared on first use, which is cheaper than clearing the whole sheet. */
  private cellAt(day: Day, cell: number): number {
    const offset = day - this.firstDay;
    const at = (offset * DAY_CELLS + cell) * SUMS;
    if (!(this.used[offset] & (1 << cell))) for (let sum = 0; sum < SUMS; sum++) this.sums[at + sum] = 0;
    this.used[offset] |= 1 << cell;
    return at;
  }
}

function speedExcessOf({ startedAt, endedAt, distanceKm, speedLimitKmh }: Leg): number {
  if (speedLimitKmh === null || endedAt === startedAt) return 0;
  const excess = (distanceKm * HOUR_MS) / (endedAt - startedAt) - speedLimitKmh;
  return excess > SPEEDING_MARGIN_KMH ? excess : 0;
}
