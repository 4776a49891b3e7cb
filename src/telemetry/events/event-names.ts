import type { EventType } from "./event.js";

/** What devices put around a type's name, as in "Harsh Acceleration (motion based)" or "HardBrakeEvent". */
const AFFIXES = /^(?:event|alert)|(?:motionbased|gpsbased|events?|alerts?|alarm|detected|start(?:ed)?|\d)+$/g;
const HARSH = "(?:harsh|hard|sudden|rapid|sharp|heavy|severe|extreme|aggressive|excessive|fast)?";
const SIDE = "(?:left|right)?";

const NAMES: [EventType, RegExp][] = [
  ["harsh_acceleration", new RegExp(`^${HARSH}accel(?:eration|erating|erate)?$`)],
  ["harsh_braking", new RegExp(`^${HARSH}(?:brak(?:e|es|ing)|breaking|decel(?:eration)?)$|^suddenstop$`)],
  ["harsh_cornering", new RegExp(`^${HARSH}${SIDE}(?:corner(?:ing)?|turn(?:ing)?|swerv(?:e|ing))${SIDE}$`)],
  ["speeding", /^(?:speeding|overspeed(?:ing)?|speed(?:limit)?(?:violation|exceeded))$/],
];

/** The ends of manoeuvres, and what only sounds like one. */
const NOT_A_MANOEUVRE =
  /(?:end|ended|on|off)$(?<!ati?on)|^(?:end|outof|reached)|(?:hand|park|parking)brake|signal|light|fluid|pedal|sensor|accelerometer|return/;
const MANOEUVRE = /harsh|brak|accel|corner|turn|swerv|overspeed|speeding/;

/**
 * The type that a device's name stands for, given in lower case with no spaces or punctuation. A name that says nothing
 * of a manoeuvre is a system event. One that seems to, but is not known, must not be dropped in silence.
 */
export function typeNamed(name: string): EventType | "system" | "unclear" {
  const bare = name.replace(AFFIXES, "");
  const known = NAMES.find(([, pattern]) => pattern.test(bare));
  return known?.[0] ?? (MANOEUVRE.test(bare) && !NOT_A_MANOEUVRE.test(bare) ? "unclear" : "system");
}
