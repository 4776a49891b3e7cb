// Which events a device reports by itself. Its silence may be a gentle driver's, so that is judged by the devices like it.
import { groupBy } from "../common/collections.js";
import type { Tally } from "../telemetry/events/event-days.js";
import { EVENT_TYPES, type EventType } from "../telemetry/events/event.js";

/** How a device mostly tells of its driving. Two that differ in this are not alike, whatever their `device_type`. */
export const FEEDS = ["summaries", "points"] as const;
type Feed = (typeof FEEDS)[number];

/** Of one type of device. */
export interface Reporting {
  reported: EventType[];
  /** The feeds that those reports come with. */
  reportingFeeds: Feed[];
}

/** Where a smaller share of drivers has any event of a type, it is the devices that are silent. */
const LEAST_SHARE_WITH_EVENTS = 0.1;

export function isCommon<Item>(items: readonly Item[], holds: (item: Item) => boolean): boolean {
  return items.filter(holds).length >= LEAST_SHARE_WITH_EVENTS * items.length;
}

export function reportingOf(tallies: readonly Tally[]): Reporting {
  const reporting = [...groupBy(tallies, feedOf)].filter(([, ofFeed]) => isCommon(ofFeed, hasReported));
  const able = reporting.flatMap(([, ofFeed]) => ofFeed);
  return {
    reported: EVENT_TYPES.filter((type) => able.length > 0 && isCommon(able, (tally) => tally[type].reported > 0)),
    reportingFeeds: reporting.map(([feed]) => feed).sort(),
  };
}

export function reportsType({ reported, reportingFeeds }: Reporting, tally: Tally, type: EventType): boolean {
  return reported.includes(type) && (reportingFeeds.includes(feedOf(tally)) || hasReported(tally));
}

function feedOf({ km, pointsKm }: Tally): Feed {
  return pointsKm > km / 2 ? "points" : "summaries";
}

function hasReported(tally: Tally): boolean {
  return EVENT_TYPES.some((type) => tally[type].reported > 0);
}
