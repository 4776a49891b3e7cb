import { DAY_MS, type Instant } from "../../common/calendar.js";
import type { Zone } from "../../common/zone.js";
import type { Vehicle } from "../../fleet/vehicle.js";
import { recordSamples } from "../../style/record-samples.js";
import { ENGINE_CHANNELS, type Channel } from "../../style/samples.js";
import { Refusal, type Kind, type Screening } from "../kind.js";
import { OBD_COLUMNS, type ObdRow } from "../obd/columns.js";
import { refuseAnotherDrive, watchForOverlaps, type LoggedSample } from "../obd/overlaps.js";
import { checkEnrolled, checkKept, checkPast, checkPosition, checkSpeed } from "../sense-checks.js";
import { telemetryKind } from "./telemetry.js";

/** Far beyond any engine's, and well within what is stored exactly enough. */
const LARGEST_READING = 1e9;

/** A drive is measured from all its local day's samples, some of which may have been dropped. */
const WHOLE_DAY_MARGIN_MS = 2 * DAY_MS;

export const obd: Kind<ObdRow, LoggedSample> = {
  ...telemetryKind<ObdRow, LoggedSample>(
    {
      columns: OBD_COLUMNS,
      store: (transaction, arrivals) => recordSamples(transaction, arrivals, refuseAnotherDrive),
      threadedAs: "obd",
    },
    judge,
  ),
  open: async (path, options) => (await import("../obd/open-log.js")).openLog(path, options),
  watch: watchForOverlaps,
};

function judge(
  row: ObdRow,
  vehicle: Vehicle,
  zone: Zone,
  { now, oldestPosition }: Screening,
): LoggedSample | Refusal | undefined {
  const hasFix = row.latitude != null && row.longitude != null && (row.latitude !== 0 || row.longitude !== 0);
  if (!hasFix && row.speedKmh == null && ENGINE_CHANNELS.every((channel) => row[channel] == null)) return undefined;
  const at = Math.round(zone.instantOf(row.recordedAt));
  return (
    checkPast("recorded_at", at, now) ??
    checkEnrolled(vehicle, zone, at) ??
    checkKept(at, oldestPosition + WHOLE_DAY_MARGIN_MS) ??
    checkSpeed("The speed", row.speedKmh) ??
    checkPosition(row.latitude, row.longitude) ??
    checkEngine(row) ??
    sampleOf(row, at, hasFix)
  );
}

/** Field by field, since spreading the row is many times slower. */
function sampleOf(row: ObdRow, at: Instant, hasFix: boolean): LoggedSample & Record<Channel, unknown> {
  return {
    at,
    isWallClock: row.recordedAt.isWallClock,
    undated: row.undated,
    speedKmh: row.speedKmh,
    latitude: hasFix ? row.latitude : null,
    longitude: hasFix ? row.longitude : null,
    rpm: row.rpm,
    massAirFlowGps: row.massAirFlowGps,
    fuelLPer100Km: row.fuelLPer100Km,
    fuelLph: row.fuelLph,
    boostKpa: row.boostKpa,
    manifoldKpa: row.manifoldKpa,
    powerKw: row.powerKw,
    torqueNm: row.torqueNm,
  };
}

function checkEngine(row: ObdRow): Refusal | undefined {
  const channel = ENGINE_CHANNELS.find((name) => Math.abs(row[name] ?? 0) > LARGEST_READING);
  return (
    channel && new Refusal("BAD_VALUE", `${OBD_COLUMNS[channel].header} is ${row[channel]}, which no engine gives.`)
  );
}
