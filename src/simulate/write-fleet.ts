import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { DAY_MS, formatDay, utcDayOf, type Day, type Instant } from "../common/calendar.js";
import { chunksOf } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { silently, type Progress } from "../common/progress.js";
import { writeTable, type Cells, type OutputColumn } from "../files/write-table.js";
import { EARLIEST_RECORD } from "../telemetry/trip.js";
import { drawCrashes } from "./crashes.js";
import { drawPolicy, type FleetDesign, type Policy, type SimulatedClaim } from "./policy.js";
import { drawTrips, type SimulatedTrip } from "./trips.js";

/** A file's columns, each with how to get it from an item. */
type Layout<Item> = Record<string, { text: (item: Item) => string | null } | { number: (item: Item) => number }>;

const VEHICLES_IN_A_BATCH = 16;

/** Writes `vehicles.csv`, `trips.csv`, `claims.csv` and `truth.csv`. The same design gives the same files. */
export async function writeFleet(
  design: FleetDesign,
  folder: string,
  progress: Progress = silently,
): Promise<{ vehicles: number; trips: number; claims: number }> {
  const { period, seed } = design;
  if (period.from <= utcDayOf(EARLIEST_RECORD))
    throw new UserError("The fleet would start before the year 2000; give fewer days.");
  await mkdir(folder, { recursive: true });
  const write = <Item>(name: string, layout: Layout<Item>, batches: Iterable<Item[]>): Promise<number> =>
    writeTable(join(folder, name), columnsOf(layout), cellsOf(layout, batches));

  const policies = Array.from({ length: design.vehicles }, (_, number) => drawPolicy(design, number));
  function* trips(): Generator<{ id: string; trip: SimulatedTrip }[]> {
    for (const batch of chunksOf(policies, VEHICLES_IN_A_BATCH)) {
      yield batch.flatMap((policy) => drawTrips(policy, seed).map((trip) => ({ id: policy.id, trip })));
      progress("Simulating", batch[batch.length - 1].number + 1, policies.length);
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

function columnsOf<Item>(layout: Layout<Item>): OutputColumn[] {
  return Object.entries(layout).map(([name, column]) => ({ name, type: "text" in column ? "text" : "number" }));
}

function* cellsOf<Item>(layout: Layout<Item>, batches: Iterable<Item[]>): Generator<Cells[]> {
  for (const items of batches) {
    yield Object.values(layout).map((column) =>
      "text" in column ? items.map(column.text) : new Float64Array(items.map(column.number)),
    );
  }
}

const dayTexts: string[] = [];
const secondTexts: string[] = [];

/** From two tables, since `toISOString` would take half of the whole simulation's time. */
function formatInstant(instant: Instant): string {
  const day = utcDayOf(instant);
  const second = (instant - day * DAY_MS) / 1000;
  return (
    (dayTexts[day] ??= formatDay(day)) + (secondTexts[second] ??= `${new Date(instant).toISOString().slice(10, 19)}Z`)
  );
}
