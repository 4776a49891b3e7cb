// What iRAP's codes stand for, in our own words. These lists are shared by several attributes, or long.

/** By code. */
export type Values = Readonly<Record<number, string>>;

/** Names for the codes from 1 up. A dash stands for a code that is not in use. */
export function coded(names: string): Values {
  return Object.fromEntries(names.split(/\s+/).flatMap((name, at) => (name === "-" ? [] : [[at + 1, name]])));
}

export const bands = (count: number): Values =>
  coded(Array.from({ length: count }, (_, at) => `band_${at + 1}`).join(" "));

/** Codes 1 to 25 run from 30 km/h, and 31 to 45 from 20 mph, in steps of 5. */
export const SPEEDS: Values = Object.fromEntries([
  ...Array.from({ length: 25 }, (_, step): [number, string] => [1 + step, `${30 + 5 * step}_kmh`]),
  ...Array.from({ length: 15 }, (_, step): [number, string] => [31 + step, `${20 + 5 * step}_mph`]),
]);

export const PRESENCE = coded("absent present");
export const ADEQUACY = coded("adequate poor");
export const QUALITY = coded("adequate poor not_applicable");
export const OBSERVED = coded("none 1 2_to_3 4_to_5 6_to_7 8_or_more");
export const LAND_USES = coded("undeveloped farming residential commercial not_recorded educational industrial");
export const DISTANCES = coded("under_1_m 1_to_5_m 5_to_10_m 10_m_or_more");
export const SHOULDERS = coded("wide medium narrow none");

export const MEDIANS = coded(`metal_barrier concrete_barrier median_20_m_or_more median_10_to_20_m median_5_to_10_m
  median_1_to_5_m median_under_1_m turning_lane flexible_posts hatching centre_line motorcycle_friendly_barrier one_way
  wide_centre_line wire_rope_barrier`);

export const OBJECTS = coded(`metal_barrier concrete_barrier motorcycle_friendly_barrier wire_rope_barrier vertical_face
  steep_upward_slope gentle_upward_slope deep_ditch downward_slope cliff tree pole rigid_structure semi_rigid_structure
  exposed_barrier_end low_rigid_object none`);

export const INTERSECTIONS =
  coded(`merge_lane roundabout 3_legs_turn_lane 3_legs 3_legs_signals_turn_lane 3_legs_signals
  4_legs_turn_lane 4_legs 4_legs_signals_turn_lane 4_legs_signals - none passive_railway_crossing
  active_railway_crossing informal_median_gap formal_median_gap mini_roundabout`);

export const CROSSINGS = coded(`bridge_or_tunnel signals_with_refuge signals marked_with_refuge marked refuge none
  - - - - - - raised_marked_with_refuge raised_marked raised_with_refuge raised`);

export const SIDEWALKS = coded(`behind_barrier 3_m_or_more_away 1_to_3_m_away under_1_m_away none
  informal_1_m_or_more_away informal_under_1_m_away`);
