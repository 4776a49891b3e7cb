import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { formatDay, utcDayOf, type Day } from "../common/calendar.js";
import { chunksOf } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { silently, type Progress } from "../common/progress.js";
import { writeTable } from "../files/write-table.js";
import { EARLIEST_RECORD } from "../telemetry/trip.js";
import { drawCrashes } from "./crashes.js";
import { drawEvents, type SimulatedEvent } from "./events.js";
import { formatInstant, writeItems, type Layout } from "./layout.js";
import { drawPoints, type SimulatedPoint } from "./points.js";
import { drawPolicy, type FleetDesign, type Policy, type SimulatedClaim } from "./policy.js";
import { drawTrips, type SimulatedTrip } from "./trips.js";

const VEHICLES_IN_A_BATCH = 16;

export interface Extras {
  /** Also write the devices' harsh events, to `events.csv`. */
  events?: boolean;
  /** Each vehicle's last so many trips go to `points.csv` at 1 Hz, and not to `trips.csv`. */
  points?: number;
  /** Only this many of the first vehicles have points. */
  pointVehicles?: number;
}

/** Writes `vehicles.csv`, `trips.csv`, `claims.csv` and `truth.csv`. The same design gives the same files. */
export async function writeFleet(
  design: FleetDesign & Extras,
  folder: string,
  progress: Progress = silently,
): Promise<{ vehicles: number; trips: number; claims: number; events?: number; points?: number }> {
  const { period, seed, points: tracedTrips = 0, pointVehicles = Infinity } = design;
  if (period.from <= utcDayOf(EARLIEST_RECORD))
    throw new UserError("The fleet would start before the year 2000; give fewer days.");
  await mkdir(folder, { recursive: true });
  const write = <Item>(name: string, layout: Layout<Item>, batches: Iterable<Item[]>): Promise<number> =>
    writeItems(join(folder, name), layout, batches);

  const policies = Array.from({ length: design.vehicles }, (_, number) => drawPolicy(design, number));
  const firstTraced = ({ number }: Policy, trips: SimulatedTrip[]): number =>
    Math.max(0, trips.length - (number < pointVehicles ? tracedTrips : 0));
  function* trips(): Generator<{ id: string; trip: SimulatedTrip }[]> {
    for (const batch of chunksOf(policies, VEHICLES_IN_A_BATCH)) {
      yield batch.flatMap((policy) => {
        const all = drawTrips(policy, seed);
        return all.slice(0, firstTraced(policy, all)).map((trip) => ({ id: policy.id, trip }));
      });
      progress("Simulating", batch[batch.length - 1].number + 1, policies.length);
    }
  }
  function* events(): Generator<{ id: string; event: SimulatedEvent }[]> {
    for (const policy of policies) {
      const drawn = drawEvents(policy, drawTrips(policy, seed), seed);
      yield drawn.flat().map((event) => ({ id: policy.id, event }));
    }
  }
  function* points(): Generator<{ id: string; point: SimulatedPoint }[]> {
    for (const policy of policies.slice(0, pointVehicles)) {
      const all = drawTrips(policy, seed);
      const first = firstTraced(policy, all);
      for (const track of drawPoints(policy, all.slice(first), drawEvents(policy, all, seed).slice(first), seed))
        yield track.map((point) => ({ id: policy.id, point }));
    }
  }
  const reported = policies.flatMap(({ id, claims }) =>
    claims
      .map((claim, index) => ({ ...claim, id, claimId: `${id}-claim-${index + 1}` }))
      .filter(({ reportedOn }) => reportedOn < period.until),
  );

  await write("truth.csv", TRUTH, [policies]);
  return {
    vehicles: await write("vehicles.csv", vehicleLayout(period.until), [policies]),
    claims: await write("claims.csv", CLAIMS, [reported]),
    trips: await write("trips.csv", TRIPS, trips()),
    ...(design.events && { events: await write("events.csv", EVENTS, events()) }),
    ...(tracedTrips > 0 && { points: await write("points.csv", POINTS, points()) }),
  };
}

/** A file for `train severity`, whose target is `worst_injury`. */
export function writeCrashes(count: number, seed: number, folder: string): Promise<number> {
  const crashes = drawCrashes(count, seed);
  const names = Object.keys(crashes[0]);
  const cells = names.map((name) => crashes.map((crash) => crash[name]));
  return writeTable(
    join(folder, "crashes.csv"),
    names.map((name) => ({ name, type: "text" })),
    [cells],
  );
}

const TRUTH: Layout<Policy> = {
  vehicle_id: { text: ({ id }) => id },
  probability: { number: ({ frequency }) => -Math.expm1(-frequency) },
};

const vehicleLayout = (until: Day): Layout<Policy> => ({
  vehicle_id: { text: ({ id }) => id },
  time_zone: { text: ({ timeZone }) => timeZone },
  policyholder_id: { text: ({ id }) => id.replace("sim", "holder") },
  vehicle_type: { text: ({ vehicleType }) => vehicleType },
  country: { text: ({ country }) => country },
  device_type: { text: () => "simulated-box" },
  enrolled_on: { text: ({ enrolled }) => formatDay(enrolled.from) },
  withdrawn_on: { text: ({ enrolled }) => (enrolled.until < until ? formatDay(enrolled.until - 1) : null) },
  base_premium: { text: ({ basePremium }) => basePremium.toFixed(2) },
});

const CLAIMS: Layout<SimulatedClaim & { id: string; claimId: string }> = {
  claim_id: { text: ({ claimId }) => claimId },
  vehicle_id: { text: ({ id }) => id },
  occurred_on: { text: ({ occurredOn }) => formatDay(occurredOn) },
  amount: { text: ({ amount }) => amount.toFixed(2) },
  reported_on: { text: ({ reportedOn }) => formatDay(reportedOn) },
  at_fault: { text: ({ atFault }) => (atFault ? "yes" : "no") },
};

const TRIPS: Layout<{ id: string; trip: SimulatedTrip }> = {
  vehicle_id: { text: ({ id }) => id },
  started_at: { text: ({ trip }) => formatInstant(trip.startedAt) },
  ended_at: { text: ({ trip }) => formatInstant(trip.endedAt) },
  distance_km: { number: ({ trip }) => trip.km },
  avg_instant_speed_kmh: { number: ({ trip }) => trip.instantKmh },
  road_type: { text: ({ trip }) => trip.road.type },
  speed_limit_kmh: { number: ({ trip }) => trip.road.limit },
  speeding_count: { number: ({ trip }) => trip.speedingCount },
};

const EVENTS: Layout<{ id: string; event: SimulatedEvent }> = {
  vehicle_id: { text: ({ id }) => id },
  occurred_at: { text: ({ event }) => formatInstant(event.at) },
  type: { text: ({ event }) => event.type },
};

const POINTS: Layout<{ id: string; point: SimulatedPoint }> = {
  vehicle_id: { text: ({ id }) => id },
  recorded_at: { text: ({ point }) => formatInstant(point.at) },
  latitude: { number: ({ point }) => +point.latitude.toFixed(6) },
  longitude: { number: ({ point }) => +point.longitude.toFixed(6) },
  speed_kmh: { number: ({ point }) => +point.speedKmh.toFixed(1) },
  heading: { number: ({ point }) => +point.heading.toFixed(1) },
};
