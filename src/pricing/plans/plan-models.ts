import { remembering } from "../../common/remembering.js";
import { UserError } from "../../common/errors.js";
import { currentPromotion, refuseIfUnfit, requireModel } from "../../models/registry.js";
import { allowedBy } from "../../risk/feature-rule.js";
import { RiskModel } from "../../risk/risk-model.js";
import { SeverityModel } from "../../severity/severity-model.js";
import type { Database } from "../../store/store.js";
import { CostModel } from "../cost/cost-model.js";
import type { Models } from "../outlook.js";
import { FOLLOW, type SeverityLink, type Terms } from "./terms.js";

export type PricingKind = "risk" | "severity";

/** The models in use. A rollback counts as the promotion that it brings back; one not yet recorded has no id. */
export type Promoted = Record<PricingKind, { version: string; promotionId?: number } | null>;

export interface Versions {
  /** Null while the plan follows the promoted model and there is none. */
  riskVersion: string | null;
  severityVersion: string | null;
}

export async function promotedModels(database: Database): Promise<Promoted> {
  const of = async (kind: PricingKind): Promise<Promoted[PricingKind]> => {
    const promotion = await currentPromotion(database, kind);
    return promotion && { version: promotion.modelVersion, promotionId: promotion.restoresId ?? promotion.id };
  };
  return { risk: await of("risk"), severity: await of("severity") };
}

export function follows({ riskModel, severity }: Terms, kind: PricingKind): boolean {
  return (kind === "risk" ? riskModel : severity?.model) === FOLLOW;
}

export function versionsFor(terms: Terms, promoted: Promoted): Versions {
  if (follows(terms, "severity") && !promoted.severity)
    throw new UserError("The plan follows the promoted severity model, and there is none; promote one first.");
  return {
    riskVersion: follows(terms, "risk") ? (promoted.risk?.version ?? null) : terms.riskModel,
    severityVersion: follows(terms, "severity") ? promoted.severity!.version : (terms.severity?.model ?? null),
  };
}

/** Loads each model once. Plans with the same models get the same object, and so can share their scores. */
export class ModelShelf {
  private readonly riskModel = remembering(async (version: string) => {
    refuseIfUnfit(await requireModel(this.database, version));
    return RiskModel.load(this.database, version);
  });

  private readonly pair = remembering(async (key: string): Promise<Models> => {
    const [riskVersion, link] = JSON.parse(key) as [string, SeverityLink | null];
    return { risk: await this.riskModel(riskVersion), cost: link && (await loadCostModel(this.database, link)) };
  });

  constructor(private readonly database: Database) {}

  /** Null with no risk model. Models that break the plan's rule on features are refused. */
  async modelsFor(terms: Terms, { riskVersion, severityVersion }: Versions): Promise<Models | null> {
    if (riskVersion === null) return null;
    const link = terms.severity && { ...terms.severity, model: severityVersion };
    const models = await this.pair(JSON.stringify([riskVersion, link]));
    const isAllowed = allowedBy(terms);
    const banned = models.risk.extractor.names.find((name) => !isAllowed(name));
    if (banned) {
      throw new UserError(
        `Model ${riskVersion} uses ${banned}, which the plan does not allow; train one with --only or --ignore.`,
      );
    }
    const bannedInCost = models.cost?.features.find((name) => !isAllowed(name));
    if (bannedInCost)
      throw new UserError(`The plan's severity rests on ${bannedInCost}, which the plan does not allow.`);
    return models;
  }
}

export async function loadCostModel(database: Database, link: SeverityLink): Promise<CostModel> {
  const stored = await requireModel(database, link.model);
  if (stored.card.kind !== "severity") throw new UserError(`${link.model} is not a severity model; name one that is.`);
  refuseIfUnfit(stored);
  return new CostModel(await SeverityModel.load(database, link.model), link);
}
