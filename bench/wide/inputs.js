// The unusual vehicles and files of the wide timings. All are simulated.
import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { DAY_MS, HOUR_MS, utcDayOf } from "../../dist/common/calendar.js";
import { simulateObdLog } from "../../dist/simulate/obd.js";
import { writeSegments } from "../../dist/simulate/roads.js";
import { writeTown } from "../jobs/maps.js";

export const today = utcDayOf(Date.now());
export const [TAXI_DAYS, LOGGED_DAYS, TRACED_DAYS] = [3_650, 365, 92];
const ROADS = 20;

const timeOf = (ms) => new Date(Math.round(ms)).toISOString();

/** 40 trips a day. */
function* taxiTrips() {
  yield "vehicle_id,started_at,ended_at,distance_km,road_type\n";
  for (let trip = 0; trip < 40 * TAXI_DAYS; trip++) {
    const start = (today - TAXI_DAYS + trip / 40) * DAY_MS;
    yield `taxi,${timeOf(start)},${timeOf(start + 900_000)},${4 + (trip % 5)},urban\n`;
  }
}

/** Morning and evening, up to yesterday. */
const commutesOf = (days) =>
  Array.from({ length: 2 * days }, (_, drive) => (today - days + drive / 2) * DAY_MS + 7 * HOUR_MS);

/** A log of 25 minutes for each of the commuter's drives, and one for each of some others, to be its peers. */
function* obdLogs(peers) {
  yield "vehicle_id,recorded_at,speed_kmh,rpm,maf_gps\n";
  const drives = [
    ...commutesOf(LOGGED_DAYS).map((startedAt) => ({ vehicleId: "commuter", startedAt })),
    ...peers.map((vehicleId) => ({ vehicleId, startedAt: (today - 2) * DAY_MS })),
  ];
  for (const [seed, drive] of drives.entries()) {
    yield simulateObdLog({ ...drive, seed })
      .map((row) => `${row.vehicleId},${timeOf(+row.recordedAt)},${row.speedKmh},${row.rpm},${row.massAirFlowGps}\n`)
      .join("");
  }
}

/** North at 40 km/h for 25 minutes, by each of the rated roads in turn. They are streets of the town too. */
function* commuterPoints() {
  yield "vehicle_id,recorded_at,latitude,longitude,speed_kmh\n";
  for (const [drive, start] of commutesOf(TRACED_DAYS).entries()) {
    const longitude = (9 + 0.01 * (drive % ROADS)).toFixed(2);
    const lineOf = (_, second) =>
      `commuter,${timeOf(start + 1000 * second)},${(45 + second / 1e4).toFixed(4)},${longitude},40\n`;
    yield Array.from({ length: 1_500 }, lineOf).join("");
  }
}

export async function writeInputs(site, peers) {
  const write = (name, lines) => pipeline(lines, createWriteStream(join(site.folder, name)));
  await write("taxi.csv", taxiTrips());
  await write("obd.csv", obdLogs(peers));
  await write("points.csv", commuterPoints());
  await write("plan.yaml", ["{ name: Bolder, passThrough: 0.8 }"]);
  await writeSegments(join(site.folder, "roads.csv"), { roads: ROADS, segmentsPerRoad: 150, seed: 1 });
  await writeTown(site, 160);
}
