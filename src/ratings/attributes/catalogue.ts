import { MILE_KM } from "../../ingest/sense-checks.js";
import * as lists from "./values.js";
import { bands, coded, type Values } from "./values.js";

/** One of the things that iRAP's coders record about 100 m of road. */
export interface Attribute {
  name: string;
  /** Its column in iRAP's files. */
  heading: string;
  /** Null for the vehicle flow, which is a count and no code. */
  values: Values | null;
}

/** A segment's codes, by attribute. One that was not recorded is absent. */
export type Codes = Partial<Record<string, number>>;

type Entry = [name: string, heading: string, values: Values | null];

const bothSides = (name: string, heading: string, values: Values): Entry[] =>
  ["driver", "passenger"].map((side) => [`${name}_${side}_side`, heading.replace("*", `${side}-side`), values]);

const ENTRIES: Entry[] = [
  ["carriageway", "Carriageway", coded("divided_a divided_b undivided motorcycle_facility_a motorcycle_facility_b")],
  ["upgrade_cost", "Upgrade cost", coded("low medium high")],
  ["motorcycles_observed", "Motorcycle observed flow", lists.OBSERVED],
  ["bicycles_observed", "Bicycle observed flow", lists.OBSERVED],
  ["pedestrians_observed_across", "Pedestrian observed flow across the road", lists.OBSERVED],
  ...bothSides("pedestrians_observed", "Pedestrian observed flow along the road *", lists.OBSERVED),
  ...bothSides("land_use", "Land use - *", lists.LAND_USES),
  ["area_type", "Area type", coded("rural urban")],
  ["speed_limit", "Speed limit", lists.SPEEDS],
  ["motorcycle_speed_limit", "Motorcycle speed limit", lists.SPEEDS],
  ["truck_speed_limit", "Truck speed limit", lists.SPEEDS],
  ["differential_speed_limits", "Differential speed limits", lists.PRESENCE],
  ["median_type", "Median type", lists.MEDIANS],
  ["centreline_rumble_strips", "Centreline rumble strips", lists.PRESENCE],
  ...bothSides("roadside_distance", "Roadside severity - * distance", lists.DISTANCES),
  ...bothSides("roadside_object", "Roadside severity - * object", lists.OBJECTS),
  ["shoulder_rumble_strips", "Shoulder rumble strips", lists.PRESENCE],
  ...bothSides("paved_shoulder", "Paved shoulder - *", lists.SHOULDERS),
  ["intersection_type", "Intersection type", lists.INTERSECTIONS],
  ["intersection_channelisation", "Intersection channelisation", lists.PRESENCE],
  [
    "intersecting_road_volume",
    "Intersecting road volume",
    coded("15000_or_more 10000_to_15000 5000_to_10000 1000_to_5000 100_to_1000 under_100 not_applicable"),
  ],
  ["intersection_quality", "Intersection quality", lists.QUALITY],
  ["property_access_points", "Property access points", coded("commercial 3_or_more_homes 1_or_2_homes none")],
  ["number_of_lanes", "Number of lanes", coded("one two three four_or_more two_and_one three_and_two")],
  ["lane_width", "Lane width", coded("wide medium narrow")],
  ["curvature", "Curvature", coded("straight moderate sharp very_sharp")],
  ["quality_of_curve", "Quality of curve", lists.QUALITY],
  ["grade", "Grade", coded("gentle - - steep very_steep")],
  ["road_condition", "Road condition", coded("good medium poor")],
  [
    "skid_resistance",
    "Skid resistance / grip",
    coded("sealed_adequate sealed_medium sealed_poor unsealed_adequate unsealed_poor"),
  ],
  ["delineation", "Delineation", lists.ADEQUACY],
  ["street_lighting", "Street lighting", lists.PRESENCE],
  ["pedestrian_crossing", "Pedestrian crossing facilities - inspected road", lists.CROSSINGS],
  ["pedestrian_crossing_quality", "Pedestrian crossing quality", lists.QUALITY],
  ["pedestrian_crossing_side_road", "Pedestrian crossing facilities - intersecting road", lists.CROSSINGS],
  ["pedestrian_fencing", "Pedestrian fencing", lists.PRESENCE],
  ["traffic_calming", "Speed management / traffic calming", lists.PRESENCE],
  ["vehicle_parking", "Vehicle parking", coded("none one_side both_sides")],
  ...bothSides("sidewalk", "Sidewalk - *", lists.SIDEWALKS),
  ["service_road", "Service road", lists.PRESENCE],
  [
    "motorcycle_facilities",
    "Facilities for motorised two wheelers",
    coded("one_way_path_with_barrier one_way_path two_way_path_with_barrier two_way_path lane none"),
  ],
  [
    "bicycle_facilities",
    "Facilities for bicycles",
    coded("path_with_barrier path lane none wide_outside_lane shared_roadway shared_path"),
  ],
  ["roadworks", "Roadworks", coded("none minor major")],
  ["sight_distance", "Sight distance", lists.ADEQUACY],
  ["vehicle_flow", "Vehicle flow (AADT)", null],
  ["motorcycle_share", "Motorcycle %", bands(10)],
  ["pedestrian_peak_flow_across", "Pedestrian peak hour flow across the road", bands(11)],
  ...bothSides("pedestrian_peak_flow", "Pedestrian peak hour flow along the road *", bands(11)),
  ["bicycle_peak_flow", "Bicycle peak hour flow", bands(11)],
  ["operating_speed_85th", "Operating Speed (85th percentile)", lists.SPEEDS],
  ["operating_speed_mean", "Operating Speed (mean)", lists.SPEEDS],
  ["readable_by_cars", "Roads that cars can read", coded("yes no")],
  ["school_zone_warning", "School zone warning", coded("flashing_beacons signs none no_school")],
  ["school_crossing_supervisor", "School zone crossing supervisor", coded("present absent no_school")],
];

export const ATTRIBUTES: readonly Attribute[] = ENTRIES.map(([name, heading, values]) => ({ name, heading, values }));

export const ATTRIBUTE_NAMED: ReadonlyMap<string, Attribute> = new Map(ATTRIBUTES.map((one) => [one.name, one]));

const MOST_VEHICLES_A_DAY = 1_000_000;

/** Why the attribute cannot have this code, or undefined if it can. */
export function faultOf({ name, values }: Attribute, code: number): string | undefined {
  if (values ? code in values : code >= 0 && code <= MOST_VEHICLES_A_DAY) return undefined;
  if (!values) return `${name} is ${code}; it must be from 0 to ${MOST_VEHICLES_A_DAY} vehicles a day.`;
  const codes = values === lists.SPEEDS ? "1 to 25 and 31 to 45; 5 is 50 km/h" : Object.keys(values).join(", ");
  return `${name} is ${code}, which is not one of iRAP's codes for it (${codes}).`;
}

export function nameOfValue({ values }: Attribute, code: number): string {
  return values?.[code] ?? String(code);
}

/** A model takes speeds and the vehicle flow as numbers, and the rest as categories. */
export function isQuantity({ values }: Attribute): boolean {
  return !values || values === lists.SPEEDS;
}

/** What a model is given: a speed in km/h, or else the code itself. NaN is missing. */
export function inputOf({ name, values }: Attribute, codes: Codes): number {
  const code = codes[name] ?? NaN;
  if (values !== lists.SPEEDS) return code;
  return code <= 25 ? 25 + 5 * code : Math.round(MILE_KM * (5 * code - 135));
}
