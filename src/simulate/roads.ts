import { Dice } from "../learn/dice.js";
import { hash, uniform } from "../learn/random.js";
import {
  ATTRIBUTE_NAMED,
  ATTRIBUTES,
  inputOf,
  nameOfValue,
  type Attribute,
  type Codes,
} from "../ratings/attributes/catalogue.js";
import { SPEEDS } from "../ratings/attributes/values.js";
import { ROAD_USERS, type RoadUser } from "../ratings/segments/segment.js";
import { writeTable, type Cells } from "../files/write-table.js";

/** A factor on the risk for each value whose name has one of the words. Others leave the risk as it is. */
type Factors = Record<string, number>;

const MEDIAN: Factors = { barrier: 0.35, one_way: 0.35, median: 0.7, line: 1.6 };
const ROADSIDE: Factors = { exposed: 1.7, barrier: 0.5, none: 0.5, cliff: 2.5, tree: 1.7, pole: 1.7, rigid: 1.7 };
const CURVES: Factors = { very_sharp: 3, sharp: 2.2, moderate: 1.4 };

/** The made-up rule, which is not iRAP's: risk is the product of these factors and the square of the speed limit. */
export const STAR_RULE: Record<RoadUser, Record<string, Factors>> = {
  car: { median_type: MEDIAN, roadside_object_passenger_side: ROADSIDE, curvature: CURVES, delineation: { poor: 1.9 } },
  motorcycle: {
    road_condition: { poor: 2.8, medium: 1.6 },
    curvature: CURVES,
    median_type: MEDIAN,
    grade: { steep: 2 },
  },
  pedestrian: {
    sidewalk_passenger_side: { barrier: 0.3, none: 2.5, informal: 1.8 },
    pedestrian_crossing: { bridge: 0.35, signals: 0.5, none: 2.2 },
    street_lighting: { absent: 2 },
  },
  bicycle: {
    bicycle_facilities: { path: 0.35, none: 2.2, roadway: 2 },
    lane_width: { narrow: 2.6, medium: 1.5 },
    vehicle_parking: { both: 2.4, one: 1.6 },
  },
};

/** The risk at which a segment has three stars. Each star is a factor of 2.2. */
const MIDDLING_RISK: Record<RoadUser, number> = { car: 1.5, motorcycle: 2.8, pedestrian: 1.2, bicycle: 1.9 };
const SPEED_CODES = [3, 5, 7, 9, 11, 13, 15, 17];
/** The chance that an attribute changes from one segment to the next, which makes neighbours near copies. */
const CHANGE_CHANCE = 0.12;
const SEGMENT_DEGREES = 0.0009;

export interface RoadsDesign {
  roads: number;
  segmentsPerRoad: number;
  seed: number;
}

export type SimulatedSegment = Record<string, string | number>;

/** The rule's stars for any segment. `luck` multiplies the risk. */
export function starsByRule(user: RoadUser, codes: Codes, luck = 1): number {
  let risk = luck * (inputOf(ATTRIBUTE_NAMED.get("speed_limit")!, codes) / 70) ** 2;
  for (const [name, factors] of Object.entries(STAR_RULE[user])) {
    const value = nameOfValue(ATTRIBUTE_NAMED.get(name)!, codes[name]!);
    risk *= Object.entries(factors).find(([word]) => value.includes(word))?.[1] ?? 1;
  }
  return Math.min(5, Math.max(1, Math.round(3 - Math.log(risk / MIDDLING_RISK[user]) / Math.log(2.2))));
}

/** Rows for `import roads`: parallel roads that run north from 45° N, 9° E. `simulated` marks any model that learns from them. */
export function drawSegments({ roads, segmentsPerRoad, seed }: RoadsDesign): SimulatedSegment[] {
  return Array.from({ length: roads }, (_, road) => {
    const dice = new Dice(seed, -2 - road);
    const codes: Codes = {};
    const [name, longitude] = [`sim-${seed}-road-${road + 1}`, +(9 + 0.01 * road).toFixed(2)];
    const latitudeAt = (place: number): number => +(45 + SEGMENT_DEGREES * place).toFixed(4);
    return Array.from({ length: segmentsPerRoad }, (_, place) => {
      for (const [at, attribute] of ATTRIBUTES.entries()) {
        if (place === 0 || dice.chance(CHANGE_CHANCE)) codes[attribute.name] = drawCode(dice, attribute, at);
      }
      const stars = ROAD_USERS.map(
        (user) => [`${user}_stars`, starsByRule(user, codes, dice.logNormal(0.15))] as const,
      );
      return {
        ...{ segment_id: `${name}-${place + 1}`, road: name, distance_km: place / 10 },
        ...{ start_latitude: latitudeAt(place), start_longitude: longitude },
        ...{ end_latitude: latitudeAt(place + 1), end_longitude: longitude },
        ...codes,
        ...Object.fromEntries(stars),
        simulated: "yes",
      };
    });
  }).flat();
}

/** Writes them as CSV or Parquet, and gives how many. */
export function writeSegments(path: string, design: RoadsDesign): Promise<number> {
  const rows = drawSegments(design);
  const columns = Object.entries(rows[0]).map(([name, cell]) => ({
    name,
    type: typeof cell === "number" ? ("number" as const) : ("text" as const),
  }));
  const cells = columns.map(({ name, type }): Cells =>
    type === "number" ? Float64Array.from(rows, (row) => +row[name]) : rows.map((row) => String(row[name])),
  );
  return writeTable(path, columns, [cells]);
}

/** Some of an attribute's codes are several times as common as others, the same ones on every road. */
function drawCode(dice: Dice, { values }: Attribute, attribute: number): number {
  if (!values) return Math.round(12_000 * dice.logNormal(1));
  const codes = values === SPEEDS ? SPEED_CODES : Object.keys(values).map(Number);
  for (;;) {
    const code = codes[dice.between(0, codes.length)];
    if (dice.chance(0.25 + 0.75 * uniform(hash(0, attribute), code))) return code;
  }
}
