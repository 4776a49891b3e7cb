// What the apps call our columns. Lists are parted by bars, best first, and match whatever their case and punctuation.
import { headerKey } from "../../files/columns.js";

interface Quantity {
  names: string;
  /** For each of our headers, how its unit is written. An empty one is for a name with no unit. */
  units: Record<string, string>;
}

const pressures = (name: string, kpa: string): Quantity["units"] => ({
  [`${name}_kpa`]: kpa,
  [`${name}_bar`]: "bar|бар",
  [`${name}_psi`]: "psi",
  [`${name}_inhg`]: "inHg",
});

// With no unit, a standard parameter is in the unit that the OBD-II standard gives it.
const QUANTITIES: Quantity[] = [
  {
    names: `speed (OBD)|OBD speed|vehicle speed|vehicle speed sensor|SAE.VSS|VSS|Скорость автомобиля|
      Fahrzeuggeschwindigkeit|Velocidad del vehículo|Vitesse du véhicule|Velocità del veicolo|Velocidade do veículo|
      speed|speed (GPS)|GPS speed|AUX.GPS.SPEED|Скорость (GPS)`,
    units: { speed_kmh: "km/h|kph|kmph|км/ч|", speed_mph: "mph|mi/h", speed_mps: "m/s|mps|meters/second" },
  },
  { names: "latitude|lat|GPS latitude|AUX.GPS.LATITUDE", units: { latitude: "|deg" } },
  { names: "longitude|longtitude|lon|lng|long|GPS longitude|AUX.GPS.LONGITUDE", units: { longitude: "|deg" } },
  {
    names: `rpm|engine RPM|engine speed|SAE.RPM|Обороты двигателя|Motordrehzahl|Revoluciones del motor|Régime moteur|
      Giri motore`,
    units: { rpm: "|rpm|1/min|об/мин" },
  },
  {
    names: `MAF|mass air flow|mass air flow rate|MAF air flow rate|air flow rate from mass flow sensor|
      air flow rate from mass air flow sensor|SAE.MAF|Массовый расход воздуха`,
    units: { maf_gps: "g/s|g/sec|gps|г/с|", maf_kgph: "kg/h|kgph", maf_lbpmin: "lb/min|lbpmin" },
  },
  {
    names: `fuel|fuel consumption|instant fuel consumption|instantaneous fuel consumption|CALC.FC.IFC|
      calculated instant fuel consumption|litres per 100 kilometer (instant)|litres per 100 kilometer`,
    units: { fuel_lp100km: "l/100km|l per 100 km|lp100km" },
  },
  {
    names: `fuel|fuel rate|engine fuel rate|calculated instant fuel rate|fuel flow|fuel flow rate/hour|
      fuel flow rate/minute|CALC.FUEL_FLOW`,
    units: {
      fuel_lph: "l/h|l/hr|lph",
      fuel_lpmin: "l/min|lpmin",
      fuel_ccpmin: "cc/min|ccpmin",
      fuel_galph: "gal/h|gal/hr|galph|gal (US)/h gal (UK)/h",
    },
  },
  {
    names: "boost|boost pressure|calculated boost|turbo boost & vacuum gauge|CALC.BOOST_PRESSURE|Расчетный наддув",
    units: pressures("boost", "kPa|kPa bar kg-f/cm²"),
  },
  {
    names: "manifold|manifold pressure|intake manifold pressure|intake manifold absolute pressure|MAP|SAE.MAP",
    units: pressures("manifold", "kPa|"),
  },
  {
    names: `power|engine power|CALC.ENGINE_POWER|power from MAF|engine kW (at the wheels)|horsepower (at the wheels)|
      instant engine power (based on fuel consumption)`,
    units: { power_kw: "kW", power_hp: "hp" },
  },
  {
    names: "torque|engine torque|CALC.ENGINE_TORQUE",
    units: { torque_nm: "Nm|N·m kg-f·m", torque_lbft: "lb-ft|ft-lb" },
  },
  {
    // One logger misspells the last.
    names: `recorded_at|device time|timestamp|date time|time|frame time|elapsed|elapsed time|seconds|t|GPS time|
      engine run time|run time since engine start|engine run tine`,
    units: { recorded_at: "|s|sec|seconds|h:m:s.ms|hh:mm:ss", elapsed_ms: "ms|milliseconds" },
  },
];

const MEANINGS = new Map<string, { quantity: Quantity; ours: string; rank: number }>();
for (const quantity of QUANTITIES) {
  for (const name of quantity.names.split("|")) {
    for (const [ours, units] of Object.entries(quantity.units))
      for (const unit of units.split("|"))
        MEANINGS.set(headerKey(name + unit), { quantity, ours, rank: MEANINGS.size });
  }
}

export const APP_HEADERS = [...MEANINGS.keys()];

/** For each of our headers, the column that stands for it best. `stated` are ours that the user has mapped. */
export function recognise(headers: readonly string[], stated: readonly string[] = []): Map<string, number> {
  const settled = new Set(stated.map((ours) => MEANINGS.get(headerKey(ours))?.quantity));
  const candidates = headers.flatMap((header, column) => {
    const meaning = MEANINGS.get(headerKey(header));
    return meaning ? { ...meaning, column } : [];
  });
  const columns = new Map<string, number>();
  for (const { quantity, ours, column } of candidates.sort((a, b) => a.rank - b.rank)) {
    if (!settled.has(quantity)) columns.set(ours, column);
    settled.add(quantity);
  }
  return columns;
}
