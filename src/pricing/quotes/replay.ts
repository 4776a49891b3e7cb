import { UserError } from "../../common/errors.js";
import { premiumOf } from "../../common/money.js";
import { remembering } from "../../common/remembering.js";
import { Predictor } from "../../learn/predictor.js";
import { loadModelFile } from "../../models/registry.js";
import type { Database } from "../../store/store.js";
import { priceOf, type RatedRisk } from "../factor.js";
import { loadCostModel } from "../plans/plan-models.js";
import type { SeverityLink } from "../plans/terms.js";
import { findQuote, findQuotes, type ModelInputs, type Quote } from "./quote.js";

export interface Replay {
  factor: string;
  premium: string;
  matches: boolean;
}

/** Works quotes out again from their own inputs, models and plans. It reads no trip, and no model in use. */
export class Replayer {
  // The bare predictor, which runs even if this release no longer computes the model's features.
  private readonly predictor = remembering(async (version: string) =>
    Predictor.load(await loadModelFile(this.database, version)),
  );
  private readonly costModel = remembering((link: string) =>
    loadCostModel(this.database, JSON.parse(link) as SeverityLink),
  );

  constructor(private readonly database: Database) {}

  /** Null once the vehicle is erased, and the inputs with it. */
  async replay(quote: Quote): Promise<Replay | null> {
    if (!quote.subject) return null;
    const { now, beforeSilence, previous } = quote.subject.workings;
    const { factor } = priceOf(quote.tariff.plan, quote.tariff.book, {
      now: now && (await this.riskOf(quote, now)),
      beforeSilence: beforeSilence && (await this.riskOf(quote, beforeSilence)),
      previousFactor: previous?.factor ?? null,
    });
    const premium = premiumOf(quote.basePremium, factor);
    return { factor, premium, matches: factor === quote.factor && premium === quote.premium };
  }

  private async riskOf({ tariff, subject }: Quote, { features, mix }: ModelInputs): Promise<RatedRisk> {
    const row = Float32Array.from(features, (value) => value ?? NaN);
    const [probability] = await (await this.predictor(tariff.riskVersion!)).predict(row, 1);
    const link = JSON.stringify({ ...tariff.plan.severity, model: tariff.severityVersion });
    const { storedBasePremium } = subject!.workings;
    return {
      probability,
      claimCost: mix && (await this.costModel(link)).costOf(mix),
      basePremium: storedBasePremium === null ? null : Number(storedBasePremium),
    };
  }
}

/** One quote or, with no id, every one. */
export async function replayQuotes(
  database: Database,
  id?: string,
): Promise<{ replayed: number; erased: number; differing: string[] }> {
  const only = id === undefined ? undefined : await findQuote(database, id);
  if (only === null) throw new UserError(`There is no quote ${id}; give the id that issueQuote gave.`);
  const replayer = new Replayer(database);
  const found = { replayed: 0, erased: 0, differing: [] as string[] };
  for (let before: string | undefined; ;) {
    const quotes = await findQuotes(database, { id: { equals: only?.id, lt: before } }, 500);
    if (quotes.length === 0) return found;
    for (const quote of quotes) {
      const replay = await replayer.replay(quote);
      found[replay ? "replayed" : "erased"]++;
      if (replay?.matches === false) found.differing.push(quote.id);
    }
    before = quotes[quotes.length - 1].id;
  }
}
