import { rm } from "node:fs/promises";
import { join } from "node:path";
import { DAY_MS, HOUR_MS, utcDayOf, type Day } from "../common/calendar.js";
import type { Progress } from "../common/progress.js";
import { importClaims } from "../ingest/import-claims.js";
import { importFiles } from "../ingest/import-files.js";
import { events } from "../ingest/kinds/events.js";
import { obd } from "../ingest/kinds/obd.js";
import { points } from "../ingest/kinds/points.js";
import { trips } from "../ingest/kinds/trips.js";
import { vehicles } from "../ingest/kinds/vehicles.js";
import { recordList } from "../ingest/record-list.js";
import { currentPromotion } from "../models/registry.js";
import { newestDataDay } from "../pricing/rated-book.js";
import { latestReport, storeReport } from "../risk/monitoring/reports.js";
import { trainRisk } from "../risk/training/train-risk.js";
import { trainSafety } from "../safety/train-safety.js";
import { trainSeverity } from "../severity/training/train-severity.js";
import { simulateObdLog } from "../simulate/obd.js";
import { writeCrashes, writeFleet } from "../simulate/write-fleet.js";
import type { Store } from "../store/store.js";
import { monitor } from "./monitor.js";
import { promote } from "./promote.js";
import { tablesOfVehicles } from "./rights/erase-vehicle.js";
import { rescoreWithoutJob } from "./rescore.js";

/** Small, so that it is ready in seconds, and so with far more claims, and plainer reasons for them, than a real fleet. */
export const DEMO_FLEET = { vehicles: 1_200, days: 365, seed: 1, signal: 1.6, rhythm: 0, claimRate: 5 };

/** The vehicle to show is among the first few. */
const EXTRAS = { events: true, points: 15, pointVehicles: 3 };
/** A short window lets a trend show, and small segments let nearly all of so small a fleet have a score. */
const SAFETY = { window: 90, minDrivers: 30 };
const OBD_VEHICLES = 8;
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
  const tables = ["vehicles", "claim_extracts", "models", "jobs", ...(await tablesOfVehicles(store))];
  await store.sql.query(`TRUNCATE ${tables.join()} CASCADE`);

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
  await addObdLogs(store, today);
  await promote(store, (await trainSafety(store, { settings: SAFETY, progress })).version, "demo");
  const { version } = await trainRisk(store, { progress });
  await promote(store, version, "demo", progress);
}

async function addObdLogs(store: Store, today: Day): Promise<void> {
  const startedAt = (today - 2) * DAY_MS + 8 * HOUR_MS;
  const first = await store.prisma.vehicle.findMany({ orderBy: { key: "asc" }, take: OBD_VEHICLES });
  for (const [seed, { id: vehicleId }] of first.entries())
    await recordList(store, obd, simulateObdLog({ vehicleId, startedAt, seed, temper: 0.7 + seed / 10 }));
}
