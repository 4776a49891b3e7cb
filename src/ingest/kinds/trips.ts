import { HOUR_MS } from "../../common/calendar.js";
import type { Zone } from "../../common/zone.js";
import type { Columns, RowOf } from "../../files/columns.js";
import type { Vehicle } from "../../fleet/vehicle.js";
import { recordTrips, type TripSummary } from "../../telemetry/record-trips.js";
import { LONGEST_TRIP_MS, ROAD_TYPES, type RoadType } from "../../telemetry/trip.js";
import { Refusal, type Screening } from "../kind.js";
import {
  checkEnrolled,
  checkName,
  checkPast,
  checkPosition,
  checkSpeed,
  MILE_KM,
  VEHICLE_ID,
} from "../sense-checks.js";
import { telemetryKind } from "./telemetry.js";

const FARTHEST_KM = 5_000;
/** Times rounded to the minute give a very short trip no duration at all. */
const FARTHEST_IN_NO_TIME_KM = 1;

const COLUMNS = {
  vehicleId: VEHICLE_ID,
  tripId: { header: "trip_id", type: "text" },
  startedAt: { header: "started_at", type: "time", required: true },
  endedAt: { header: "ended_at", type: "time", required: true },
  distanceKm: {
    header: "distance_km",
    type: "number",
    required: true,
    units: { distance_mi: MILE_KM, distance_miles: MILE_KM, distance_m: 0.001 },
  },
  avgInstantSpeedKmh: {
    header: "avg_instant_speed_kmh",
    type: "number",
    units: { avg_instant_speed_mph: MILE_KM },
    range: [0, 300],
  },
  roadType: { header: "road_type", type: "keyword" },
  speedLimitKmh: { header: "speed_limit_kmh", type: "number", units: { speed_limit_mph: MILE_KM }, range: [0, 300] },
  speedingCount: { header: "speeding_count", type: "number" },
  startLatitude: { header: "start_latitude", type: "number", aliases: ["start_lat"], range: [-90, 90] },
  startLongitude: {
    header: "start_longitude",
    type: "number",
    aliases: ["start_lon", "start_lng"],
    range: [-180, 180],
  },
  endLatitude: { header: "end_latitude", type: "number", aliases: ["end_lat"], range: [-90, 90] },
  endLongitude: { header: "end_longitude", type: "number", aliases: ["end_lon", "end_lng"], range: [-180, 180] },
  withdrawn: { header: "withdrawn", type: "boolean" },
} as const satisfies Columns;

export type TripRow = RowOf<typeof COLUMNS>;

export const trips = telemetryKind<TripRow, TripSummary>(
  { columns: COLUMNS, store: recordTrips, threadedAs: "trips" },
  judge,
);

function judge(row: TripRow, vehicle: Vehicle, zone: Zone, { now, oldestPosition }: Screening): TripSummary | Refusal {
  const startedAt = Math.round(zone.instantOf(row.startedAt));
  const endedAt = Math.round(zone.instantOf(row.endedAt, startedAt));
  const keepsPositions = startedAt >= oldestPosition;
  return (
    checkName("trip_id", row.tripId) ??
    checkMotion(row.distanceKm, endedAt - startedAt) ??
    checkPast("ended_at", endedAt, now) ??
    checkEnrolled(vehicle, zone, startedAt) ??
    checkSpeed("The instant speed", row.avgInstantSpeedKmh) ??
    checkSpeed("The speed limit", row.speedLimitKmh) ??
    checkPosition(row.startLatitude, row.startLongitude) ??
    checkPosition(row.endLatitude, row.endLongitude) ??
    checkDetails(row) ?? {
      tripId: row.tripId ?? "",
      startedAt,
      endedAt,
      distanceKm: row.distanceKm,
      avgInstantSpeedKmh: row.avgInstantSpeedKmh,
      // Vendors write 0 for a limit that they do not know.
      speedLimitKmh: row.speedLimitKmh === 0 ? null : row.speedLimitKmh,
      speedingCount: row.speedingCount,
      startLatitude: keepsPositions ? row.startLatitude : null,
      startLongitude: keepsPositions ? row.startLongitude : null,
      endLatitude: keepsPositions ? row.endLatitude : null,
      endLongitude: keepsPositions ? row.endLongitude : null,
      roadType: row.roadType === undefined ? undefined : ((row.roadType || "unknown") as RoadType),
      isWallClock: row.startedAt.isWallClock && row.endedAt.isWallClock,
      withdrawn: row.withdrawn === null ? false : row.withdrawn,
    }
  );
}

function checkMotion(km: number, ms: number): Refusal | undefined {
  if (ms < 0) return new Refusal("END_BEFORE_START", "The trip ends before it starts.");
  if (!(km >= 0 && km <= FARTHEST_KM)) {
    return new Refusal("IMPOSSIBLE_DISTANCE", `The distance is ${km} km; it must be from 0 to ${FARTHEST_KM}.`);
  }
  if (ms > LONGEST_TRIP_MS)
    return new Refusal("TOO_LONG", `The trip lasts over ${LONGEST_TRIP_MS / HOUR_MS} hours; split it.`);
  if (ms > 0) return checkSpeed("The average speed", (km * HOUR_MS) / ms);
  return km > FARTHEST_IN_NO_TIME_KM
    ? new Refusal("IMPOSSIBLE_SPEED", `The trip covers ${km} km in no time.`)
    : undefined;
}

function checkDetails({ roadType, speedingCount }: TripRow): Refusal | undefined {
  if (roadType && !ROAD_TYPES.includes(roadType as RoadType)) {
    return new Refusal(
      "BAD_VALUE",
      `road_type is ${JSON.stringify(roadType)}; it must be one of ${ROAD_TYPES.join(", ")}.`,
    );
  }
  if (speedingCount != null && !(speedingCount >= 0 && speedingCount <= LONGEST_TRIP_MS / 1000)) {
    return new Refusal("BAD_VALUE", `speeding_count is ${speedingCount}, which is no count of events in one trip.`);
  }
  return undefined;
}
