import type { Instant } from "../common/calendar.js";
import { Zone } from "../common/zone.js";
import type { Vehicle } from "../fleet/vehicle.js";
import type { Transaction } from "../store/store.js";
import { vehiclesWithWrongTotals } from "./days/block-table.js";
import { takeOutPoints } from "./points/point-table.js";
import { recordPoints } from "./points/record-points.js";
import { findChanges, revise, type Revision } from "./revise.js";
import { allTime, identityOf, LONGEST_TRIP_MS, type Trip } from "./trip.js";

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

/** Leaves a vehicle's data as if its zone had been right from the start: times that came with no offset move. */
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
  const summariesOnly = (stored: readonly Trip[]): Trip[] => {
    const summaries = stored.filter(({ fromPoints }) => !fromPoints).map(movedTrip);
    return [...new Map(summaries.map((trip) => [identityOf(trip), trip])).values()];
  };

  await revise(transaction, [{ ...wholeOf(vehicle), edit: summariesOnly }]);
  let hadPoints = false;
  for await (const points of takeOutPoints(transaction, vehicle.key)) {
    const records = points.map((point) => (point.isWallClock ? { ...point, at: moved(point.at) } : point));
    await recordPoints(transaction, [{ vehicle, records }]);
    hadPoints = true;
  }
  // The days on which the points used to fall have lost their signal.
  if (hadPoints) await revise(transaction, [wholeOf(vehicle)]);
}
