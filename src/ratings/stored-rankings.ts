import { Problem, ProblemCode } from "../common/problem.js";
import { currentPromotion, findModel, type StoredModel } from "../models/registry.js";
import type { Database } from "../store/store.js";
import type { RoadsCard } from "./card.js";
import { rankingsOf, type Rankings } from "./rankings.js";
import { NO_ROADS_MODEL } from "./roads-model.js";

export interface StoredRankings extends Rankings {
  model: StoredModel;
  users: (Rankings["users"][number] & { heldOutError: number; isFit: boolean })[];
}

/** Those of a model, by default the one in use. They come from its card, so its trees are not loaded. */
export async function storedRankings(database: Database, version?: string): Promise<StoredRankings | Problem> {
  const wanted = version ?? (await currentPromotion(database, "roads"))?.modelVersion;
  if (wanted === undefined) return NO_ROADS_MODEL;
  const model = await findModel(database, wanted);
  if (model?.card.kind !== "roads")
    return new Problem(ProblemCode.NOT_FOUND, "No model of road ratings has that version.");
  const card = model.card as RoadsCard;
  const { overall, users } = rankingsOf(card);
  return {
    model,
    overall,
    users: card.users.map(({ heldOut, isFit }, at) => ({ ...users[at], heldOutError: heldOut.ensemble.rmse, isFit })),
  };
}
