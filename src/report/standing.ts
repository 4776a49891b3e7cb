import { currentPromotion, listPromotions, type StoredModel } from "../models/registry.js";
import type { Database } from "../store/store.js";

/** What has become of a model in this installation. */
export interface Standing {
  version: string;
  createdAt: Date;
  inUse: boolean;
  /** Newest first. */
  promotions: { promotedBy: string; promotedAt: Date; isRollback: boolean }[];
}

export async function standingOf(database: Database, { version, createdAt, card }: StoredModel): Promise<Standing> {
  const inUse = (await currentPromotion(database, card.kind))?.modelVersion === version;
  const promotions = (await listPromotions(database, version)).map(({ promotedBy, promotedAt, restoresId }) => ({
    promotedBy,
    promotedAt,
    isRollback: restoresId !== null,
  }));
  return { version, createdAt, inUse, promotions };
}
