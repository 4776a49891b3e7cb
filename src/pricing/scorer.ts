import DataLoader from "dataloader";
import { LRUCache } from "lru-cache";
import { Problem } from "../common/problem.js";
import { enrolmentOn } from "../fleet/vehicle.js";
import { notEnrolled, type RiskQuestion } from "../risk/assess.js";
import { attribute, type Attribution } from "../risk/attributions.js";
import type { Database } from "../store/store.js";
import { outlooksOf, type Models, type Outlook } from "./outlook.js";

export type Explained = Outlook & { attributions: Attribution[] };
export type ExplainedRisk = Explained | Problem;

/** About 100 MB. */
const CACHED_ATTRIBUTIONS = 1_000_000;
const BATCH = 250;

/** Serves one pair of models' risks with their reasons. A score is cached under its vehicle's data version, so is never stale. */
export class Scorer {
  private readonly scores: LRUCache<string, ExplainedRisk>;
  private readonly batcher = new DataLoader<RiskQuestion, ExplainedRisk>((questions) => this.score(questions), {
    cache: false,
    maxBatchSize: BATCH,
  });
  private readonly underWay = new Map<string, Promise<ExplainedRisk>>();

  constructor(
    private readonly database: Database,
    private readonly models: Models,
  ) {
    this.scores = new LRUCache({ max: Math.ceil(CACHED_ATTRIBUTIONS / (models.risk.extractor.names.length + 4)) });
  }

  risk(question: RiskQuestion): ExplainedRisk | Promise<ExplainedRisk> {
    const { vehicle, asOf } = question;
    // Before the cache, which knows nothing of whose enrolment a viewer may see.
    if (!enrolmentOn(vehicle, asOf)) return notEnrolled(asOf);
    const key = `${vehicle.key} ${vehicle.dataVersion} ${asOf}`;
    return this.scores.get(key) ?? this.underWay.get(key) ?? this.scoreOnce(key, question);
  }

  private scoreOnce(key: string, question: RiskQuestion): Promise<ExplainedRisk> {
    const risk = this.batcher
      .load(question)
      .then((scored) => (this.scores.set(key, scored), scored))
      .finally(() => this.underWay.delete(key));
    this.underWay.set(key, risk);
    return risk;
  }

  private async score(questions: readonly RiskQuestion[]): Promise<ExplainedRisk[]> {
    return explained(await outlooksOf(this.database, this.models, questions));
  }
}

export async function explained(risks: readonly (Outlook | Problem)[]): Promise<ExplainedRisk[]> {
  const attributions = await attribute(risks.filter((risk): risk is Outlook => !(risk instanceof Problem)));
  let next = 0;
  return risks.map((risk) => (risk instanceof Problem ? risk : { attributions: attributions[next++], ...risk }));
}
