import { UserError } from "../common/errors.js";
import { FEATURE_VERSION, isFeatureName } from "../features/catalogue.js";
import { Extractor } from "../features/extractor.js";
import { Predictor } from "../learn/predictor.js";
import { loadModelFile } from "../models/registry.js";
import type { Database } from "../store/store.js";
import type { RiskCard } from "./card.js";

/** A risk model, ready to serve. */
export class RiskModel {
  readonly card: RiskCard;
  readonly extractor: Extractor;

  constructor(
    readonly version: string,
    readonly predictor: Predictor,
  ) {
    this.card = predictor.notes as RiskCard;
    const names = predictor.features.map(({ name }) => name);
    if (this.card.featureVersion !== FEATURE_VERSION || !names.every(isFeatureName)) {
      throw new UserError(
        `Model ${version} was trained on features that this release does not compute; train a new one.`,
      );
    }
    this.extractor = new Extractor(names, this.card.basis);
  }

  static async load(database: Database, version: string): Promise<RiskModel> {
    if (!version.startsWith("risk-")) throw new UserError(`${version} is not a risk model; name one that is.`);
    return new RiskModel(version, await Predictor.load(await loadModelFile(database, version)));
  }
}
