import type { DayRange } from "../../common/calendar.js";
import { chunksOf, sumOf } from "../../common/collections.js";
import { UserError } from "../../common/errors.js";
import { Problem, ProblemCode } from "../../common/problem.js";
import { Zone } from "../../common/zone.js";
import type { Vehicle } from "../../fleet/vehicle.js";
import type { Database } from "../../store/store.js";
import { countedTracks } from "../../telemetry/points/tracks.js";
import type { RoadsModel } from "../roads-model.js";
import { findSegments } from "../segments/segment-table.js";
import { LOW_STARS, starsField, type RoadUser } from "../segments/segment.js";
import type { Allowance } from "./allowance.js";
import { SegmentOdometer } from "./segment-odometer.js";

const MOST_DAYS = 92;
const SEGMENTS_AT_ONCE = 200;

const NOTHING_RATED = new Problem(
  ProblemCode.INSUFFICIENT_DATA,
  "On these days the vehicle has no closely spaced points on a road segment with stars.",
);

export interface StarExposure {
  distanceKm: number;
  ratedKm: number;
  predictedKm: number;
  lowStarShare: number;
  byStars: { stars: number; distanceKm: number }[];
  simulated: boolean;
}

export interface ExposureQuestion {
  vehicle: Vehicle;
  days: DayRange;
  roadUser: RoadUser;
}

export function checkDays({ from, until }: DayRange): void {
  if (until <= from) throw new UserError("to is before from; give the first day and then the last.");
  if (until - from > MOST_DAYS) throw new UserError(`That is ${until - from} days; ask for ${MOST_DAYS} at most.`);
}

/** How a vehicle's distance divides among the stars of the segments that it drove: surveyed, or else predicted. */
export async function starExposure(
  database: Database,
  { vehicle, days, roadUser }: ExposureQuestion,
  currentModel: () => Promise<RoadsModel | null>,
  allowance: Allowance,
): Promise<StarExposure | Problem> {
  if (days.until <= days.from) return NOTHING_RATED;
  const zone = Zone.named(vehicle.timeZone);
  const span = { key: vehicle.key, from: zone.startOf(days.from), to: zone.startOf(days.until) - 1 };
  const odometer = new SegmentOdometer(database, allowance);
  let distanceKm = 0;
  allowance.spend(1, "query");
  for await (const { trip, track } of countedTracks(database, span)) {
    allowance.spend(1, "query");
    allowance.spend(track.length, "point");
    distanceKm += trip.distanceKm;
    await odometer.add(track);
  }

  const byStars = [1, 2, 3, 4, 5].map((stars) => ({ stars, distanceKm: 0 }));
  let [predictedKm, simulated] = [0, false];
  for (const keys of chunksOf([...odometer.km.keys()], SEGMENTS_AT_ONCE)) {
    allowance.spend(keys.length, "prediction");
    for (const segment of await rate(database, keys, roadUser, currentModel)) {
      const km = odometer.km.get(segment.key)!;
      byStars[segment.stars - 1].distanceKm += km;
      if (segment.isPredicted) predictedKm += km;
      simulated ||= segment.simulated;
    }
  }
  const ratedKm = sumOf(byStars, (rated) => rated.distanceKm);
  if (ratedKm === 0) return NOTHING_RATED;
  const lowStarShare = sumOf(byStars.slice(0, LOW_STARS), (rated) => rated.distanceKm) / ratedKm;
  return { distanceKm, ratedKm, predictedKm, lowStarShare, byStars, simulated };
}

/** Those of the segments that have stars, or can be given them. */
async function rate(
  database: Database,
  keys: number[],
  roadUser: RoadUser,
  currentModel: () => Promise<RoadsModel | null>,
): Promise<{ key: number; stars: number; isPredicted: boolean; simulated: boolean }[]> {
  const segments = await findSegments(database, { where: { key: { in: keys } }, orderBy: { key: "asc" } });
  const unrated = segments.filter((segment) => segment[starsField(roadUser)] === null);
  const model = unrated.length > 0 ? await currentModel() : null;
  const predictions = await model?.predict(
    roadUser,
    unrated.map(({ attributes }) => attributes),
  );
  return segments.flatMap((segment) => {
    const predicted = predictions?.[unrated.indexOf(segment)];
    const stars = predicted ? Math.round(predicted.ensemble) : segment[starsField(roadUser)];
    const simulated = segment.simulated || (!!predicted && model!.card.simulated);
    return stars === null ? [] : { key: segment.key, stars, isPredicted: !!predicted, simulated };
  });
}
