import { createHash } from "node:crypto";
import { YEAR_DAYS, type Day, type DayRange } from "../../common/calendar.js";
import { WINDOW_DAYS } from "../../features/catalogue.js";
import { windowOf } from "../../features/windows.js";
import { FEWEST_OBSERVED_DAYS } from "../sufficiency.js";
import type { InsuredPeriod } from "./insured-periods.js";

/** A training row's place in time: features come from before `asOf`, and the label from `claims`. */
export interface CutOff {
  asOf: Day;
  claims: DayRange;
}

const LONGEST_STEP = 180;

export function yearFrom(asOf: Day): CutOff {
  return { asOf, claims: { from: asOf, until: asOf + YEAR_DAYS } };
}

/**
 * The history doubles from one cut-off to the next, so that the model learns from histories of every length that it
 * will serve. The first is 30 to 59 days long, by the vehicle's id, which spreads the lengths over the book.
 */
export function forwardCutOffs({ vehicle, firstSignal, exposed }: InsuredPeriod): CutOff[] {
  const stagger = createHash("sha256").update(vehicle.id).digest().readUInt16BE() % FEWEST_OBSERVED_DAYS;
  const cutOffs: CutOff[] = [];
  let asOf = Math.max(firstSignal + FEWEST_OBSERVED_DAYS + stagger, exposed[0].from);
  for (; asOf < exposed[exposed.length - 1].until; asOf += Math.min(asOf - firstSignal, LONGEST_STEP))
    cutOffs.push(yearFrom(asOf));
  return cutOffs;
}

/** The paper's design: one row, with features and claims from the same two years. */
export function sameWindowCutOff({ enrolment }: InsuredPeriod, asOf: Day): CutOff[] {
  const window = windowOf(enrolment, asOf, WINDOW_DAYS);
  return [{ asOf: window.until, claims: window }];
}
