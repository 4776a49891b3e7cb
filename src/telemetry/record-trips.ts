import { newer } from "../common/newer.js";
import type { Vehicle } from "../fleet/vehicle.js";
import type { Transaction } from "../store/store.js";
import { inGroups } from "./groups.js";
import { revise } from "./revise.js";
import { spansOfTripIds } from "./trip-table.js";
import { identityOf, isSameTrip, LONGEST_TRIP_MS, spanOf, type Trip } from "./trip.js";

type Stated = "tripId" | "startedAt" | "endedAt" | "distanceKm" | "isWallClock";
type Optional = Exclude<keyof Trip, Stated | "status" | "fromPoints" | "denseKm" | "details">;

/** A summary of a trip as it arrives. What is undefined keeps its stored value. */
export type TripSummary = Pick<Trip, Stated> & { [Field in Optional]: Trip[Field] | undefined } & {
  withdrawn: boolean | undefined;
};

/** Stores new trips and corrects known ones, for vehicles that are locked. Gives how many were either. */
export async function recordTrips(
  transaction: Transaction,
  arrivals: readonly { vehicle: Vehicle; records: TripSummary[] }[],
): Promise<number> {
  // A correction may move a trip far from where it was.
  const formerSpans = await spansOfTripIds(
    transaction,
    arrivals.flatMap(({ vehicle: { key, dataVersion }, records }) =>
      dataVersion > 0 ? records.filter(({ tripId }) => tripId).map(({ tripId }) => ({ key, tripId })) : [],
    ),
  );
  let changed = 0;
  const revisions = arrivals.map(({ vehicle, records }) => {
    const span = spanOf(records);
    // One that is known by its start may have lasted longer, and set aside trips that now count.
    if (vehicle.dataVersion > 0) {
      for (const { tripId, startedAt } of records)
        if (!tripId) span.to = Math.max(span.to, startedAt + LONGEST_TRIP_MS);
    }
    const former = formerSpans.get(vehicle.key) ?? span;
    const edit = (stored: readonly Trip[]): Trip[] => {
      const { trips, changedCount } = merge(stored, records);
      changed += changedCount;
      return trips;
    };
    return { vehicle, span: { from: Math.min(span.from, former.from), to: Math.max(span.to, former.to) }, edit };
  });
  for (const group of inGroups(revisions)) await revise(transaction, group);
  return changed;
}

function merge(stored: readonly Trip[], summaries: readonly TripSummary[]): { trips: Trip[]; changedCount: number } {
  // The usual import has nothing to correct, and so no need to look anything up.
  if (stored.length === 0 && areDistinct(summaries))
    return { trips: summaries.map((summary) => corrected(undefined, summary)), changedCount: summaries.length };
  const known = new Map(stored.filter(({ fromPoints }) => !fromPoints).map((trip) => [identityOf(trip), trip]));
  const merged = new Map(known);
  for (const summary of summaries) {
    const identity = identityOf(summary);
    merged.set(identity, corrected(merged.get(identity), summary));
  }

  const trips = stored.filter(({ fromPoints }) => fromPoints);
  let changedCount = 0;
  merged.forEach((trip, identity) => {
    const old = known.get(identity);
    const isUnchanged = old !== undefined && (old === trip || isSameTrip(trip, old));
    if (!isUnchanged) changedCount++;
    trips.push(isUnchanged ? old : trip);
  });
  return { trips, changedCount };
}

function areDistinct(summaries: readonly TripSummary[]): boolean {
  const isLater = ({ tripId, startedAt }: TripSummary, index: number): boolean =>
    !tripId && (index === 0 || startedAt > summaries[index - 1].startedAt);
  return summaries.every(isLater) || new Set(summaries.map(identityOf)).size === summaries.length;
}

function corrected(old: Trip | undefined, summary: TripSummary): Trip {
  const withdrawn = summary.withdrawn ?? old?.status === "withdrawn";
  return {
    startedAt: summary.startedAt,
    endedAt: summary.endedAt,
    distanceKm: summary.distanceKm,
    avgInstantSpeedKmh: newer(summary.avgInstantSpeedKmh, old?.avgInstantSpeedKmh),
    speedLimitKmh: newer(summary.speedLimitKmh, old?.speedLimitKmh),
    speedingCount: newer(summary.speedingCount, old?.speedingCount),
    startLatitude: newer(summary.startLatitude, old?.startLatitude),
    startLongitude: newer(summary.startLongitude, old?.startLongitude),
    endLatitude: newer(summary.endLatitude, old?.endLatitude),
    endLongitude: newer(summary.endLongitude, old?.endLongitude),
    denseKm: null,
    details: null,
    roadType: summary.roadType ?? old?.roadType ?? "unknown",
    status: withdrawn ? "withdrawn" : old && old.status !== "withdrawn" ? old.status : "counted",
    fromPoints: false,
    isWallClock: summary.isWallClock,
    tripId: summary.tripId,
  };
}
