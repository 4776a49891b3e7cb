import { currentPromotion } from "../models/registry.js";
import type { Database } from "../store/store.js";
import { SeverityModel } from "./severity-model.js";

let loaded: { version: string; model: SeverityModel } | undefined;

/** The promoted one, or null. The store is asked every time; a version is a digest, so a compiled one never goes stale. */
export async function currentSeverityModel(database: Database): Promise<SeverityModel | null> {
  const version = (await currentPromotion(database, "severity"))?.modelVersion;
  if (version === undefined) return null;
  if (loaded?.version === version) return loaded.model;
  const model = await SeverityModel.load(database, version);
  loaded = { version, model };
  return model;
}
