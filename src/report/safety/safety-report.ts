import { formatDay } from "../../common/calendar.js";
import { requireModel } from "../../models/registry.js";
import { segmentName, type SafetyCard } from "../../safety/card.js";
import { measureDrift, type BehaviourDrift } from "../../safety/drift.js";
import type { Database } from "../../store/store.js";
import type { Standing } from "../standing.js";

export interface SafetyReport extends Standing, SafetyCard {
  /** Of the book as it is now. */
  drift: { asOf: string; behaviours: (Omit<BehaviourDrift, "segment"> & { segment: string })[] };
}

export async function safetyReport(database: Database, standing: Standing): Promise<SafetyReport> {
  const card = (await requireModel(database, standing.version)).card as SafetyCard;
  const drift = await measureDrift(database, card);
  const behaviours = drift.behaviours.map((one) => ({ ...one, segment: segmentName(one.segment) }));
  return { ...standing, ...card, drift: { asOf: formatDay(drift.asOf), behaviours } };
}
