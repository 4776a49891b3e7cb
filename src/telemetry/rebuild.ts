import type { Instant } from "../common/calendar.js";
import { Zone } from "../common/zone.js";
import type { Vehicle } from "../fleet/vehicle.js";
import type { Transaction } from "../store/store.js";
import { vehiclesWithWrongTotals } from "./days/block-table.js";
import { replaceDetectedEvents } from "./events/event-table.js";
import { takeOutPoints } from "./points/point-table.js";
import type { Point } from "./points/point.js";
import { recordPoints } from "./points/record-points.js";
import { tripsWithoutPoints } from "./points/rematch.js";
import { findChanges, revise, type Revision } from "./revise.js";
import { allTime, between, identityOf, LONGEST_TRIP_MS, spanOf, type Trip } from "./trip.js";

/** Looks at all that is stored, even where the data version says that nothing is. */
function wholeOf(vehicle: Vehicle): Revision {
  return { vehicle: { ...vehicle, dataVersion: vehicle.dataVersion || 1 }, span: allTime() };
}

/** Works out again which trips count, and every daily aggregate, for vehicles that are locked. */
export async function rebuildVehicles(transaction: Transaction, vehicles: readonly Vehicle[]): Promise<void> {
  const wrongTotals = await vehiclesWithWrongTotals(
    transaction,
    vehicles.map(({ key }) => key),
  );
  await transaction.prisma.dayBlock.deleteMany({ where: { vehicleKey: { in: [...wrongTotals] } } });
  await revise(transaction, vehicles.map(wholeOf));
}

/** Those that `rebuildVehicles` would change. */
export async function findInconsistent(transaction: Transaction, vehicles: readonly Vehicle[]): Promise<Vehicle[]> {
  const wrong = await vehiclesWithWrongTotals(
    transaction,
    vehicles.map(({ key }) => key),
  );
  for (const { key } of await findChanges(transaction, vehicles.map(wholeOf))) wrong.add(key);
  return vehicles.filter(({ key }) => wrong.has(key));
}

/**
 * Leaves a vehicle's data as if its zone had been right from the start: times that came with no offset move. Trips
 * whose points have been dropped stay as they are.
 */
export async function rebuildInNewZone(transaction: Transaction, vehicle: Vehicle, oldZone: string): Promise<void> {
  const [before, after] = [Zone.named(oldZone), Zone.named(vehicle.timeZone)];
  const moved = (instant: Instant, notBefore?: Instant): Instant =>
    after.instantOf(before.wallClockAt(instant), notBefore);
  const movedTrip = (trip: Trip): Trip => {
    if (!trip.isWallClock) return trip;
    const startedAt = moved(trip.startedAt);
    const endedAt = moved(trip.endedAt, startedAt);
    // A clock change in only one of the zones can make the new times impossible.
    const isPossible = endedAt > startedAt && endedAt - startedAt <= LONGEST_TRIP_MS;
    return { ...trip, startedAt, endedAt: isPossible ? endedAt : startedAt + trip.endedAt - trip.startedAt };
  };
  const final = await tripsWithoutPoints(transaction, vehicle.key);
  const finalStarts = new Set(final.map(({ startedAt }) => startedAt));
  const summariesAndFinal = (stored: readonly Trip[]): Trip[] => {
    const summaries = stored.filter(({ fromPoints }) => !fromPoints).map(movedTrip);
    const kept = stored.filter(({ fromPoints, startedAt }) => fromPoints && finalStarts.has(startedAt));
    return [...new Map(summaries.map((trip) => [identityOf(trip), trip])).values(), ...kept];
  };

  await revise(transaction, [{ ...wholeOf(vehicle), edit: summariesAndFinal }]);
  await replaceDetectedEvents(
    transaction,
    between(allTime(), final).map((span) => ({ key: vehicle.key, span, events: [] })),
  );
  // What is left of a trip that lost its first points stays with it, or it would be driven twice.
  const lastFinal = spanOf(final).to;
  const movesWithZone = ({ at, isWallClock }: Point): boolean =>
    isWallClock && (at > lastFinal || !final.some(({ startedAt, endedAt }) => startedAt <= at && at <= endedAt));
  let hadPoints = false;
  for await (const points of takeOutPoints(transaction, vehicle.key)) {
    const records = points.map((point) => (movesWithZone(point) ? { ...point, at: moved(point.at) } : point));
    await recordPoints(transaction, [{ vehicle, records }]);
    hadPoints = true;
  }
  // The days on which the points used to fall have lost their signal.
  if (hadPoints) await revise(transaction, [wholeOf(vehicle)]);
}
