import { rm } from "node:fs/promises";
import { join } from "node:path";
import { utcDayOf, type Day } from "../common/calendar.js";
import type { Progress } from "../common/progress.js";
import { importClaims } from "../ingest/import-claims.js";
import { importFiles } from "../ingest/import-files.js";
import { events } from "../ingest/kinds/events.js";
import { points } from "../ingest/kinds/points.js";
import { trips } from "../ingest/kinds/trips.js";
import { vehicles } from "../ingest/kinds/vehicles.js";
import { currentPromotion } from "../models/registry.js";
import { latestReport, storeReport } from "../risk/monitoring/reports.js";
import { trainRisk } from "../risk/training/train-risk.js";
import { trainSafety } from "../safety/train-safety.js";
import { trainSeverity } from "../severity/training/train-severity.js";
import { writeCrashes, writeFleet } from "../simulate/write-fleet.js";
import type { Store } from "../store/store.js";
import { monitor } from "./monitor.js";
import { newestDataDay, promote } from "./promote.js";
import { rescoreWithoutJob } from "./rescore.js";

/** Small, so that it is ready in seconds, and so with far more claims, and plainer reasons for them, than a real fleet. */
export const DEMO_FLEET = { vehicles: 1_200, days: 365, seed: 1, signal: 1.6, rhythm: 0, claimRate: 5 };

/** The vehicle to show is among the first few. */
const EXTRAS = { events: true, points: 15, pointVehicles: 3 };
/** A short window lets a trend show, and small segments let nearly all of so small a fleet have a score. */
const SAFETY = { window: 90, minDrivers: 30 };
const CRASHES = 14_000;
const PAPERS_NETWORK = { target: "worst_injury", damageOnly: "none", structure: ["paper"] };
const KEEPS_DAYS = 7;

/** Fills a store of its own with a simulated fleet and a model, unless it has a recent one. Gives a vehicle to show. */
export async function prepareDemo(
  store: Store,
  scratchFolder: string,
  progress: Progress,
): Promise<{ vehicleId: string; policyholderId: string }> {
  const today = utcDayOf(Date.now());
  const isWhole = (await currentPromotion(store, "risk")) && (await currentPromotion(store, "safety"));
  const isRecent = isWhole && today - (await newestDataDay(store)) <= KEEPS_DAYS;
  if (!isRecent) await build(store, today, scratchFolder, progress);
  // A worker would do these only after a minute.
  await rescoreWithoutJob(store, progress);
  if ((await latestReport(store))?.asOf !== today) await storeReport(store, await monitor(store, { progress }));
  const { vehicle, policyholderId } = await store.prisma.enrolment.findFirstOrThrow({
    where: { withdrawnOn: null, policyholderId: { not: null }, vehicle: { vehicleType: "car" } },
    orderBy: [{ enrolledOn: "asc" }, { vehicleKey: "asc" }],
    include: { vehicle: true },
  });
  return { vehicleId: vehicle.id, policyholderId: policyholderId! };
}

async function build(store: Store, today: Day, scratchFolder: string, progress: Progress): Promise<void> {
  const { rows } = await store.sql.query<{ names: string }>(
    `SELECT string_agg(quote_ident(table_name), ', ') AS names
     FROM information_schema.columns JOIN information_schema.tables USING (table_schema, table_name)
     WHERE table_schema = current_schema() AND table_type = 'BASE TABLE' AND column_name = 'vehicle_key'`,
  );
  await store.sql.query(`TRUNCATE vehicles, claim_extracts, models, jobs, ${rows[0].names} CASCADE`);

  const period = { from: today - DEMO_FLEET.days, until: today };
  try {
    await writeFleet({ ...DEMO_FLEET, ...EXTRAS, period }, scratchFolder, progress);
    await importFiles(store, vehicles, [join(scratchFolder, "vehicles.csv")]);
    await importFiles(store, trips, [join(scratchFolder, "trips.csv")], { progress });
    await importFiles(store, points, [join(scratchFolder, "points.csv")], { progress });
    await importFiles(store, events, [join(scratchFolder, "events.csv")], { progress });
    await importClaims(store, [join(scratchFolder, "claims.csv")], { covers: period });
    await writeCrashes(CRASHES, DEMO_FLEET.seed, scratchFolder);
    const severity = await trainSeverity(store, join(scratchFolder, "crashes.csv"), PAPERS_NETWORK);
    await promote(store, severity.version, "demo");
  } finally {
    await rm(scratchFolder, { recursive: true, force: true });
  }
  await promote(store, (await trainSafety(store, { settings: SAFETY, progress })).version, "demo");
  const { version } = await trainRisk(store, { progress });
  await promote(store, version, "demo", progress);
}
