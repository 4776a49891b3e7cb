import { NO_MODEL, type RiskQuestion } from "../risk/assess.js";
import type { Database } from "../store/store.js";
import { adjust, type Adjustment, type Request } from "./adjustment.js";
import type { Models } from "./outlook.js";
import { beforeSilence, type Rating } from "./rating.js";
import type { Schedule } from "./schedule.js";
import { Scorer, type Explained, type ExplainedRisk } from "./scorer.js";
import type { Tariff } from "./tariff.js";

/** Answers a server's questions under one schedule: risk by the promoted model, and price by the day's plan. */
export class Pricer {
  private readonly scorers = new Map<Models, Scorer>();

  constructor(
    private readonly database: Database,
    readonly schedule: Schedule,
  ) {}

  async risk(question: RiskQuestion): Promise<ExplainedRisk> {
    return this.riskUnder(await this.schedule.promoted(), question);
  }

  async rating(question: RiskQuestion): Promise<{ tariff: Tariff; rating: Rating<Explained> }> {
    const tariff = await this.schedule.on(question.asOf);
    const risk = await this.riskUnder(tariff, question);
    const earlier = beforeSilence(question, risk);
    const { vehicle, asOf } = question;
    return {
      tariff,
      rating: { vehicle, asOf, risk, beforeSilence: earlier && (await this.riskUnder(tariff, earlier)) },
    };
  }

  async adjustment(question: RiskQuestion, request: Request): Promise<Adjustment> {
    const { tariff, rating } = await this.rating(question);
    return adjust(tariff, rating, request);
  }

  private riskUnder({ models }: Tariff, question: RiskQuestion): ExplainedRisk | Promise<ExplainedRisk> {
    if (!models) return NO_MODEL;
    let scorer = this.scorers.get(models);
    if (!scorer) this.scorers.set(models, (scorer = new Scorer(this.database, models)));
    return scorer.risk(question);
  }
}
