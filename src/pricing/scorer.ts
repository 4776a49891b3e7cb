import DataLoader from "dataloader";
import { LRUCache } from "lru-cache";
import { Problem } from "../common/problem.js";
import { enrolmentOn } from "../fleet/vehicle.js";
import { assess, notEnrolled, type Assessment, type Risk, type RiskQuestion } from "../risk/assess.js";
import { attribute, type Attribution } from "../risk/attributions.js";
import type { Database } from "../store/store.js";
import { beforeSilence, type Rating } from "./adjustment.js";
import type { Tariff } from "./tariff.js";

export type ExplainedRisk = (Assessment & { attributions: Attribution[] }) | Problem;

/** About 100 MB. */
const CACHED_ATTRIBUTIONS = 1_000_000;
const BATCH = 250;

/** Serves one tariff's risks with their reasons. A score is cached under its vehicle's data version, so is never stale. */
export class Scorer {
  private readonly scores: LRUCache<string, ExplainedRisk>;
  private readonly batcher = new DataLoader<RiskQuestion, ExplainedRisk>((questions) => this.score(questions), {
    cache: false,
    maxBatchSize: BATCH,
  });
  private readonly underWay = new Map<string, Promise<ExplainedRisk>>();

  constructor(
    private readonly database: Database,
    readonly tariff: Tariff,
  ) {
    this.scores = new LRUCache({ max: Math.ceil(CACHED_ATTRIBUTIONS / (tariff.model.extractor.names.length + 4)) });
  }

  risk(question: RiskQuestion): ExplainedRisk | Promise<ExplainedRisk> {
    const { vehicle, asOf } = question;
    // Before the cache, which knows nothing of whose enrolment a viewer may see.
    if (!enrolmentOn(vehicle, asOf)) return notEnrolled(asOf);
    const key = `${vehicle.key} ${vehicle.dataVersion} ${asOf}`;
    return this.scores.get(key) ?? this.underWay.get(key) ?? this.scoreOnce(key, question);
  }

  async rating(question: RiskQuestion): Promise<Rating> {
    const risk = await this.risk(question);
    const earlier = beforeSilence(question, risk);
    return { ...question, risk, beforeSilence: earlier && (await this.risk(earlier)) };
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
    return explained(await assess(this.database, this.tariff.model, questions));
  }
}

export async function explained(risks: readonly Risk[]): Promise<ExplainedRisk[]> {
  const attributions = await attribute(risks.filter((risk): risk is Assessment => !(risk instanceof Problem)));
  let next = 0;
  return risks.map((risk) => (risk instanceof Problem ? risk : { ...risk, attributions: attributions[next++] }));
}
