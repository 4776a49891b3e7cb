import type { Columns, RowOf } from "../../files/columns.js";
import { MILE_KM, VEHICLE_ID } from "../sense-checks.js";

const US_GALLON_L = 3.785411784;
const inKpa = (name: string): Record<string, number> => ({
  [`${name}_bar`]: 100,
  [`${name}_psi`]: 6.894757,
  [`${name}_inhg`]: 3.386389,
});

export const OBD_COLUMNS = {
  vehicleId: VEHICLE_ID,
  recordedAt: { header: "recorded_at", type: "time", required: true },
  speedKmh: { header: "speed_kmh", type: "number", units: { speed_mph: MILE_KM, speed_mps: 3.6 }, range: [0, 300] },
  latitude: { header: "latitude", type: "number", range: [-90, 90] },
  longitude: { header: "longitude", type: "number", range: [-180, 180] },
  rpm: { header: "rpm", type: "number", range: [0, 20_000] },
  massAirFlowGps: {
    header: "maf_gps",
    type: "number",
    units: { maf_kgph: 1 / 3.6, maf_lbpmin: 7.559873 },
    range: [0, 700],
  },
  fuelLPer100Km: { header: "fuel_lp100km", type: "number", range: [0, 999] },
  fuelLph: {
    header: "fuel_lph",
    type: "number",
    units: { fuel_lpmin: 60, fuel_ccpmin: 0.06, fuel_galph: US_GALLON_L },
    range: [0, 200],
  },
  boostKpa: { header: "boost_kpa", type: "number", units: inKpa("boost"), range: [-110, 400] },
  manifoldKpa: { header: "manifold_kpa", type: "number", units: inKpa("manifold"), range: [0, 500] },
  powerKw: { header: "power_kw", type: "number", units: { power_hp: 0.7457 }, range: [-200, 900] },
  torqueNm: { header: "torque_nm", type: "number", units: { torque_lbft: 1.355818 }, range: [-500, 3_000] },
} as const satisfies Columns;

export type ObdRow = RowOf<typeof OBD_COLUMNS> & {
  /** Set if the log has no dates of its own, so that a wrong guess could lay it over another drive. */
  undated?: { path: string; mayReplace: boolean };
};
