import type { RoadType } from "../road.js";
import type { Tags } from "./blocks.js";

const MPH = 1.609344;
const NONE = Infinity;

type Limits = readonly [urban: number, rural: number, motorway: number];

/** For cars. Where the law has several for one kind of road, by region or by lanes, this is the highest usual one. */
const COUNTRIES: [Limits, string][] = [
  [[50, 80, 100], "CY"],
  [[50, 80, 110], "NO"],
  [[50, 80, 120], "CH FI LI"],
  [[50, 80, 130], "DK NL"],
  [[50, 70, 120], "SE"],
  [[50, 90, 110], "EE"],
  [[50, 90, 120], "AD BE ES IL LV PT"],
  [[50, 90, 130], "CZ FR GR HR HU IT LT LU SI SK UA"],
  [[50, 80, 130], "RS"],
  [[50, 90, 140], "BG PL TR"],
  [[50, 100, 110], "NZ"],
  [[50, 100, 120], "CA CL IE"],
  [[50, 100, 130], "AT RO"],
  [[50, 100, NONE], "DE"],
  [[60, 60, 120], "JP"],
  [[60, 90, 110], "BY RU"],
  [[60, 110, 110], "AU"],
  [[60, 100, 120], "ZA"],
  [[60, 110, 130], "AR"],
  [[70, 100, 120], "IN"],
  [[80, 110, 110], "BR"],
  [[30 * MPH, 70 * MPH, 70 * MPH], "GB UK"],
  [[35 * MPH, 65 * MPH, 75 * MPH], "US"],
];
const BY_COUNTRY = new Map(COUNTRIES.flatMap(([limits, codes]) => codes.split(" ").map((code) => [code, limits])));
const ELSEWHERE: Limits = [50, 90, 120];

/** Zones whose limit is not the country's usual one, or that only one country has. */
const ZONES = new Map([
  ["be-bru:urban", 30],
  ["be-bru:rural", 70],
  ["be-vlg:rural", 70],
  ["gb:nsl_restricted", 30 * MPH],
  ["gb:nsl_single", 60 * MPH],
  ["gb:nsl_dual", 70 * MPH],
  ["uk:nsl_single", 60 * MPH],
  ["uk:nsl_dual", 70 * MPH],
  ["at:trunk", 100],
  ["ch:trunk", 100],
  ["ro:trunk", 100],
  ["ru:living_street", 20],
]);
const ZONE_KEYS = ["maxspeed", "maxspeed:type", "source:maxspeed", "zone:maxspeed", "zone:traffic"];
const UNITS: Record<string, number> = { mph: MPH, knots: 1.852 };

export function defaultLimit(country: string | null, type: RoadType): number {
  return (BY_COUNTRY.get(country ?? "") ?? ELSEWHERE)[type === "urban" ? 0 : type === "highway" ? 2 : 1];
}

/** What the tags say of the limit in one direction: the highest, if it depends on the lane or the hour. */
export function statedLimit(tags: Tags, direction: "forward" | "backward"): number | undefined {
  const either = (key: string): string | undefined =>
    tags[key.replace("*", `:${direction}`)] ?? tags[key.replace("*", "")];
  // A sign that cannot be read, such as a variable one, overrules the zone.
  const usual = either("maxspeed*") ?? ZONE_KEYS.map((key) => tags[key]).find((zone) => zone && parseLimit(zone));
  const limits = usual?.split(/[;|]/).map(parseLimit);
  if (!limits || limits.includes(undefined)) return undefined;
  const others = `${either("maxspeed:lanes*")};${either("maxspeed*:conditional")}`.replace(/\([^()]*\)/g, "");
  const atTimes = others.split(/[;|]/).map((clause) => parseLimit(clause.split("@")[0]));
  return [...limits, ...atTimes].reduce((highest: number, limit) => Math.max(highest, limit ?? 0), 0);
}

/** Such as "50", "30 mph", "none", "IT:urban" or "DE:zone30". */
export function parseLimit(written: string): number | undefined {
  const text = written.trim().toLowerCase();
  if (text === "none") return NONE;
  const [, country, zone] = /^([a-z]{2})(?:-[a-z]+)?:(.+)$/.exec(text) ?? [];
  const [, number, unit] = /^(?:zone:?)?(\d+(?:\.\d+)?) ?(mph|knots|km\/h|kmh|kph)?$/.exec(zone ?? text) ?? [];
  if (number) {
    const kmh = Number(number) * (UNITS[unit ?? (["gb", "uk", "us"].includes(country) && "mph")] ?? 1);
    return kmh >= 5 && kmh <= 200 ? kmh : undefined;
  }
  return ZONES.get(text) ?? BY_COUNTRY.get(country?.toUpperCase())?.[["urban", "rural", "motorway"].indexOf(zone)];
}

/** Whether the tags say that the road is within a town's limits, or outside them. */
export function statedZone(tags: Tags): "urban" | "extraurban" | undefined {
  const zones = ZONE_KEYS.map((key) => tags[key]).join();
  if (/:(urban|zone|living_street|nsl_restricted)/i.test(zones)) return "urban";
  return /:(rural|nsl_single)/i.test(zones) ? "extraurban" : undefined;
}
