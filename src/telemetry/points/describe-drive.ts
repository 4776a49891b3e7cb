import { groupBy, sumOf } from "../../common/collections.js";
import type { RoadMap } from "../../roads/road-map.js";
import { findSpeeding } from "../../roads/speeding.js";
import { detectEvents } from "../events/detect-events.js";
import type { DrivingEvent } from "../events/event.js";
import type { Leg, Trip } from "../trip.js";
import { legsAlong, meanReading } from "./legs.js";
import type { Point } from "./point.js";
import { qualityOf } from "./quality.js";

export interface Drive {
  trip: Trip;
  events: DrivingEvent[];
}

/** All that comes of one trip's track, which was cleaned from `reported` points. Null if it was all on a ferry. */
export async function describeDrive(track: readonly Point[], reported: number, map: RoadMap): Promise<Drive | null> {
  const route = await map.match(track);
  const spells = findSpeeding(track, route);
  const legs = legsAlong(track, route, spells);
  if (legs.length === 0) return null;

  const harsh = detectEvents(track);
  const speeding = spells.map(({ first, topKmh }): DrivingEvent => {
    const { at, latitude, longitude } = track[first];
    return { at, type: "speeding", latitude, longitude, speedKmh: topKmh };
  });
  const quality = qualityOf(track, route, reported);
  const [start, end, distanceKm] = [track[0], track[track.length - 1], kmOf(legs)];
  const [mainLegs] = [...groupBy(legs, ({ roadType }) => roadType).values()].sort((a, b) => kmOf(b) - kmOf(a));
  const trip: Trip = {
    startedAt: start.at,
    endedAt: end.at,
    distanceKm,
    avgInstantSpeedKmh: meanReading(track, start.at, end.at),
    speedLimitKmh: mainLegs.reduce((longest, leg) => (leg.distanceKm > longest.distanceKm ? leg : longest))
      .speedLimitKmh,
    speedingCount: legs.some(({ speedingCount }) => speedingCount !== null) ? spells.length : null,
    startLatitude: start.latitude,
    startLongitude: start.longitude,
    endLatitude: end.latitude,
    endLongitude: end.longitude,
    denseKm: Math.max(0, Math.min(harsh.denseKm - quality.carriedKm, distanceKm)),
    details: { legs, quality, map: map.edition },
    roadType: mainLegs[0].roadType,
    status: "counted",
    fromPoints: true,
    isWallClock: false,
    tripId: "",
  };
  return { trip, events: [...harsh.events, ...speeding] };
}

function kmOf(legs: readonly Leg[]): number {
  return sumOf(legs, ({ distanceKm }) => distanceKm);
}
