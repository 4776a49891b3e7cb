import type { EnumOf } from "./schema.js";

export const SLOTS: Record<EnumOf<"Slot">, { name: string; hours: string }> = {
  EARLY_MORNING: { name: "Early morning", hours: "0–6" },
  MORNING_PEAK: { name: "Morning peak", hours: "6–9" },
  MORNING: { name: "Morning", hours: "9–12" },
  AFTERNOON: { name: "Afternoon", hours: "12–17" },
  EVENING_PEAK: { name: "Evening peak", hours: "17–20" },
  NIGHT: { name: "Night", hours: "20–24" },
};

export const ROADS: Record<EnumOf<"RoadType">, string> = {
  URBAN: "Town",
  EXTRAURBAN: "Country",
  HIGHWAY: "Highway",
  UNKNOWN: "Unknown",
};

export const STATUSES: Record<EnumOf<"PortfolioStatus">, { name: string; why: string }> = {
  RATED: { name: "Rated", why: "Priced on its driving." },
  INSUFFICIENT_DATA: { name: "Too little driving", why: "Not yet enough days or distance to rate." },
  STALE_DATA: { name: "Gone silent", why: "The device has stopped reporting." },
  NOT_ENROLLED: { name: "Not enrolled", why: "Cover has ended, or has not begun." },
  SEGMENT_NOT_SCORED: { name: "Not covered by the model", why: "The model does not score this kind of vehicle." },
  NO_MODEL: { name: "No model", why: "No risk model was in use." },
  UNSCORED: { name: "Not scored yet", why: "Added since the book was last scored." },
};

export const CAPS: Record<EnumOf<"CapKind">, string> = {
  LARGEST_DISCOUNT: "Held at the largest discount",
  LARGEST_SURCHARGE: "Held at the largest surcharge",
  RENEWAL: "Held by the limit at renewal",
  UNRATED: "No discount while it is not rated",
};

export function keysOf<Key extends string>(record: Record<Key, unknown>): Key[] {
  return Object.keys(record) as Key[];
}
