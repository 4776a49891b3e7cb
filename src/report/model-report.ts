import { groupBy, sumOf } from "../common/collections.js";
import { featureNamed } from "../features/catalogue.js";
import { labelOf, unitOf } from "../features/labels.js";
import type { BoosterSettings } from "../learn/boost/settings.js";
import type * as Training from "../learn/report.js";
import { requireModel, type StoredModel } from "../models/registry.js";
import { NO_VEHICLE_TYPE, type LatestPeriodCheck, type RiskCard } from "../risk/card.js";
import type { Database } from "../store/store.js";
import { standingOf, type Standing } from "./standing.js";

export type Band = Training.ActualExpected<string>;

/** All that is known of a risk model's quality. It comes from its card, so is the same wherever the model goes. */
export interface Findings extends Pick<Training.TrainingReport, "roc" | "lift" | "selection"> {
  verdict: { fit: boolean; objections: string[]; logLikelihoodGain: number; pValue: number };
  simulated: boolean;
  data: Pick<RiskCard, "recipe" | "labels" | "basis" | "asOf" | "claimsFrom" | "claimsTo"> & {
    all: Counts;
    heldOut: Counts;
    baseFeatures: number;
  };
  settings: BoosterSettings;
  performance: Record<"model" | "flat" | "glm", Training.Metrics> & {
    mileage: Training.Metrics | null;
    threshold: number;
    /** Of the annual probability, to which exposure adds nothing. */
    annualAuc: number | null;
  };
  actualAgainstExpected: Record<"decile" | "decileBeforePlatt" | "history" | "vehicleType" | "quarter", Band[]>;
  /** Greatest first. These three are empty for a flat model. */
  gainByFeature: { feature: string; label: string; family: string; share: number }[];
  gainByFamily: { family: string; features: number; share: number }[];
  mainEffects: Effect[];
  latestPeriod: LatestPeriodCheck | null;
}

export interface Counts {
  vehicles: number;
  rows: number;
  rowsWithClaim: number;
  years: number;
}

export interface Effect {
  feature: string;
  label: string;
  unit: string | null;
  points: { value: number; logOdds: number }[];
  logOddsIfMissing: number | null;
}

/** The findings, and what this installation has done with the model. */
export type ModelReport = Findings & Standing;

export async function reportOn(database: Database, wanted?: string): Promise<ModelReport> {
  const model = (await requireModel(database, wanted)) as StoredModel<RiskCard>;
  return { ...(await standingOf(database, model)), ...findingsOf(model.card) };
}

export function findingsOf(card: RiskCard): Findings {
  const { report, objections, simulated, recipe, labels, basis, asOf, claimsFrom, claimsTo, latestPeriod } = card;
  const { verdict, counts, settings, roc, lift, selection } = report;
  const { model, flat, baseline, glm } = report.performance;
  // A flat model keeps one input, which it ignores.
  const gainByFeature = report.gains
    .filter(({ share }) => share > 0)
    .map(({ feature, share }) => ({ feature, label: labelOf(feature), family: familyOf(feature), share }));
  return {
    verdict: { fit: objections.length === 0, objections, logLikelihoodGain: verdict.gain, pValue: verdict.pValue },
    simulated,
    data: {
      ...{ recipe, labels, basis, asOf, claimsFrom, claimsTo },
      all: countsOf(counts.all),
      heldOut: countsOf(counts.heldOut),
      baseFeatures: counts.baseFeatures,
    },
    settings,
    performance: { model, flat, mileage: baseline, glm, threshold: report.prior, annualAuc: card.auc },
    roc,
    lift,
    actualAgainstExpected: bandsOf(card),
    selection,
    gainByFeature,
    gainByFamily: [...groupBy(gainByFeature, ({ family }) => family)]
      .map(([family, members]) => ({ family, features: members.length, share: sumOf(members, ({ share }) => share) }))
      .sort((a, b) => b.share - a.share),
    mainEffects: gainByFeature.map(({ feature }) => effectOf(feature, card)),
    latestPeriod,
  };
}

/** Not the family that it was tried in, since some static features are tried as one too. */
function familyOf(feature: string): string {
  return featureNamed(feature).statistic ?? "static";
}

function countsOf({ groups, rows, claims, years }: Training.Counts): Counts {
  return { vehicles: groups, rows, rowsWithClaim: claims, years };
}

function bandsOf({ report: { deciles }, breakdowns }: RiskCard): Findings["actualAgainstExpected"] {
  const { compare } = new Intl.Collator("en", { numeric: true });
  const inOrder = (bands: Training.ActualExpected<string | number>[]): Band[] =>
    bands
      .map((one) => ({ ...one, band: String(one.band) }))
      .sort((a, b) => +(a.band === NO_VEHICLE_TYPE) - +(b.band === NO_VEHICLE_TYPE) || compare(a.band, b.band));
  return {
    decile: inOrder(deciles.after),
    decileBeforePlatt: inOrder(deciles.before),
    history: inOrder(breakdowns.history),
    vehicleType: inOrder(breakdowns.vehicleType),
    quarter: inOrder(breakdowns.quarter),
  };
}

function effectOf(feature: string, { report, basis }: RiskCard): Effect {
  const { points } = report.mainEffects.find((effect) => effect.feature === feature)!;
  return {
    feature,
    label: labelOf(feature),
    unit: unitOf(feature, basis),
    points: points.flatMap(({ value, logOdds }) => (typeof value === "number" ? [{ value, logOdds }] : [])),
    logOddsIfMissing: points.find(({ value }) => value === null)?.logOdds ?? null,
  };
}
