import { rankInfluences, type Ranking } from "../../severity/influence.js";
import type { SeverityCard } from "../../severity/card.js";
import { SeverityModel, type FactorSummary, type Posterior } from "../../severity/severity-model.js";
import type { Database } from "../../store/store.js";
import type { Standing } from "../standing.js";

export interface SeverityReport extends Standing, SeverityCard {
  factors: FactorSummary[];
  /** With no evidence. */
  baseRates: { state: string; probability: number }[];
  influences: {
    outcome: string;
    levels: {
      factor: string;
      state: string;
      probability: number;
      change: number;
      crashes: number | null;
      isAssumed: boolean;
    }[];
  };
}

const LEVELS = 15;

export async function severityReport(database: Database, standing: Standing): Promise<SeverityReport> {
  const model = await SeverityModel.load(database, standing.version);
  const prior = model.ask([]) as Posterior;
  const { outcome, levels } = (await rankInfluences(prior, LEVELS)) as Ranking;
  return {
    ...standing,
    ...model.card,
    factors: model.factors,
    baseRates: model.factors[prior.target].states.map((state, index) => ({
      state,
      probability: prior.probabilities[index],
    })),
    influences: {
      outcome,
      levels: levels.map(({ posterior, ...level }) => ({
        ...level,
        crashes: model.crashesLike(posterior),
        isAssumed: model.assumptionsIn(posterior).length > 0,
      })),
    },
  };
}
