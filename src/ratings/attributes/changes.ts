import { closest } from "fastest-levenshtein";
import { Problem, ProblemCode } from "../../common/problem.js";
import { headerKey } from "../../files/columns.js";
import { ATTRIBUTE_NAMED, ATTRIBUTES, faultOf, type Attribute, type Codes } from "./catalogue.js";

/** One attribute, by our name or iRAP's heading, with either a value's name or its code. */
export interface Setting {
  attribute: string;
  value?: string | null;
  code?: number | null;
}

/** Common road works, as the values that they leave. */
export const TREATMENTS = {
  median_barrier: { median_type: "metal_barrier" },
  roadside_barriers: { roadside_object_driver_side: "metal_barrier", roadside_object_passenger_side: "metal_barrier" },
  wide_shoulders: { paved_shoulder_driver_side: "wide", paved_shoulder_passenger_side: "wide" },
  rumble_strips: { shoulder_rumble_strips: "present" },
  street_lighting: { street_lighting: "present" },
  resurfacing: { road_condition: "good", skid_resistance: "sealed_adequate" },
  sidewalks: { sidewalk_driver_side: "1_to_3_m_away", sidewalk_passenger_side: "1_to_3_m_away" },
  signalised_crossing: { pedestrian_crossing: "signals", pedestrian_crossing_quality: "adequate" },
  bicycle_lane: { bicycle_facilities: "lane" },
  traffic_calming: { traffic_calming: "present" },
} satisfies Record<string, Record<string, string>>;

export type Treatment = keyof typeof TREATMENTS;

const LONGEST_ECHO = 80;
const BY_KEY = new Map(
  ATTRIBUTES.flatMap((one) => [one.name, one.heading].map((name) => [headerKey(name), one] as const)),
);

export function settingsOf(treatment: Treatment): Setting[] {
  return Object.entries(TREATMENTS[treatment]).map(([attribute, value]) => ({ attribute, value }));
}

/** A later setting of an attribute replaces an earlier one. */
export function codesOf(settings: readonly Setting[]): Codes | Problem {
  const codes: Codes = {};
  for (const setting of settings) {
    const given = setting.attribute.slice(0, LONGEST_ECHO);
    const attribute = BY_KEY.get(headerKey(given));
    if (!attribute) {
      const nearest = closest(given, [...ATTRIBUTE_NAMED.keys()]);
      return new Problem(ProblemCode.UNKNOWN_FACTOR, `There is no attribute "${given}"; the nearest is ${nearest}.`);
    }
    const code = codeOf(attribute, setting);
    if (typeof code === "string") return new Problem(ProblemCode.UNKNOWN_STATE, code);
    codes[attribute.name] = code;
  }
  return codes;
}

/** A string says what is wrong. A value is never taken for a code: a speed limit of "40" would then be 65 mph. */
function codeOf(attribute: Attribute, { value, code }: Setting): number | string {
  const { name, values } = attribute;
  if ((value == null) === (code == null)) return `Give ${name} either a value or a code.`;
  if (code != null) return faultOf(attribute, code) ?? code;
  const text = value!.slice(0, LONGEST_ECHO);
  if (!values) return /^\d+$/.test(text) ? (faultOf(attribute, +text) ?? +text) : `${name} must be a whole number.`;
  const found = Object.entries(values).find(([, known]) => headerKey(known) === headerKey(text));
  return found ? +found[0] : `${name} has no value "${text}"; it has ${Object.values(values).join(", ")}.`;
}
