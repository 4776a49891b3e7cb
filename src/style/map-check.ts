import type { Instant } from "../common/calendar.js";
import type { Fix } from "../roads/geometry.js";
import { RoadMap } from "../roads/road-map.js";
import type { Database } from "../store/store.js";
import type { VehicleDays } from "../telemetry/days/block-table.js";
import { loadPoints } from "../telemetry/points/point-table.js";
import type { VehicleSpan } from "../telemetry/trip-table.js";
import { partDrive } from "./clusters.js";
import { newestDrives } from "./drive-table.js";
import { loadLogs } from "./sample-table.js";
import { readingsOf, type Log } from "./samples.js";
import { secondsOf } from "./seconds.js";

export interface MapCheck {
  wronglyClusteredShare: number;
  seconds: number;
}

const CHECKED_DRIVES = 5;
/** A second is on the road of the nearest fix, if that is no further off than this. */
const FURTHEST_FIX_MS = 15_000;
/** Logs repeat the last fix on every row, and a phone makes one a second at most. */
const SHORTEST_STEP_MS = 900;

/** The paper's share of incorrectly clustered instances. It is not stored, so a new map or late points count at once. */
export async function checkAgainstMap(database: Database, days: VehicleDays): Promise<MapCheck | null> {
  const map = await RoadMap.current(database);
  if (map.edition === null) return null;
  let [checked, wrong] = [0, 0];
  for (const span of await newestDrives(database, days, CHECKED_DRIVES)) {
    const [log] = await loadLogs(database, [span]);
    const logged = trackIn(log);
    const track = logged.length > 1 ? logged : await pointsIn(database, span);
    if (track.length < 2) continue;
    const route = await map.match(track);
    const seconds = secondsOf(log);
    const { isHighway } = partDrive(log, seconds);
    let fix = 0;
    seconds.times.forEach((at, second) => {
      while (fix + 1 < track.length && isNearer(track[fix + 1], track[fix], at)) fix++;
      const road = Math.abs(track[fix].at - at) <= FURTHEST_FIX_MS && route.roadTypeAt(fix);
      if (road !== "urban" && road !== "highway") return;
      checked++;
      if (isHighway[second] !== (road === "highway")) wrong++;
    });
  }
  return checked > 0 ? { wronglyClusteredShare: wrong / checked, seconds: checked } : null;
}

function isNearer(a: Fix, b: Fix, at: Instant): boolean {
  return Math.abs(a.at - at) <= Math.abs(b.at - at);
}

function trackIn(log: Log): Fix[] {
  const [latitudes, longitudes] = [readingsOf(log, "latitude"), readingsOf(log, "longitude")];
  return thinned(
    latitudes.times.map((at, index) => ({
      at,
      latitude: latitudes.values[index],
      longitude: longitudes.values[index],
    })),
  );
}

async function pointsIn(database: Database, span: VehicleSpan): Promise<Fix[]> {
  const points = (await loadPoints(database, [span])).get(span.key)!;
  return thinned(points.filter(({ at }) => span.from <= at && at <= span.to));
}

function thinned(track: Fix[]): Fix[] {
  const kept: Fix[] = [];
  for (const fix of track) if (fix.at - (kept.at(-1)?.at ?? -Infinity) >= SHORTEST_STEP_MS) kept.push(fix);
  return kept;
}
