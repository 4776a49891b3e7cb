import { requireModel } from "../../models/registry.js";
import type { RoadsCard } from "../../ratings/card.js";
import { rankingsOf, type Rankings } from "../../ratings/rankings.js";
import type { Database } from "../../store/store.js";
import type { Standing } from "../standing.js";

export interface RoadsReport extends Standing, RoadsCard {
  rankings: Rankings;
}

export async function roadsReport(database: Database, standing: Standing): Promise<RoadsReport> {
  const card = (await requireModel(database, standing.version)).card as RoadsCard;
  return { ...standing, ...card, rankings: rankingsOf(card) };
}
