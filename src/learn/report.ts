// What training says about a model, as plain JSON. A figure that is undefined is null.
import type { BoosterSettings } from "./boost/settings.js";

export interface TrainingReport extends Assessment {
  recipe: "pricing" | "paper" | "fixed";
  settings: BoosterSettings;
  counts: { all: Counts; heldOut: Counts; baseFeatures: number };
  baselineFeature: string | null;
  /** Null where nothing was searched for. */
  selection: SelectionReport | null;
  /** Greatest first. */
  gains: FeatureGain[];
  mainEffects: MainEffect[];
}

/** Figures from held-out rows, all about the probability over each row's exposure. */
export interface Assessment {
  auc: number | null;
  verdict: Verdict;
  /** The training rows' share of claims, which is the threshold for balanced accuracy. */
  prior: number;
  performance: { model: Metrics; flat: Metrics; baseline: Metrics | null; glm: Metrics };
  roc: RocPoint[];
  lift: LiftPoint[];
  /** Actual against expected claims by decile of prediction, lowest first, before and after Platt scaling. */
  deciles: { before: ActualExpected[]; after: ActualExpected[] };
}

export interface Verdict {
  fit: boolean;
  /** Clauses that say why it may not be promoted. */
  reasons: string[];
  /** In log-likelihood, over a flat rate. */
  gain: number;
  /** One-sided, against the null that the flat rate is true. */
  pValue: number;
}

export interface Counts {
  rows: number;
  groups: number;
  /** Rows with a claim. */
  claims: number;
  years: number;
}

/** With its 95% interval, clustered by group. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

export interface Metrics {
  auc: Estimate | null;
  gini: Estimate | null;
  balancedAccuracy: Estimate | null;
  logLoss: Estimate;
  brier: Estimate;
}

export interface RocPoint {
  falsePositiveRate: number;
  truePositiveRate: number;
}

/** The riskiest `rowShare` of the rows has `claimShare` of the claims, which is `lift` times its due. */
export interface LiftPoint {
  rowShare: number;
  claimShare: number;
  lift: number;
}

export interface ActualExpected<Band = number> {
  band: Band;
  rows: number;
  actual: number;
  expected: number;
  /** Actual over expected. */
  ratio: Estimate;
  /** The gap between them, in standard errors. */
  z: number;
}

/** Out-of-fold figures, before calibration. */
export interface SelectionReport {
  folds: number;
  elimination: EliminationStep[];
  families: FamilyResult[];
  /** Among the kept base features and the families that were taken. Empty if none was. */
  familyElimination: EliminationStep[];
}

export interface EliminationStep {
  features: number;
  logLoss: number;
  auc: number;
  chosen: boolean;
}

export interface FamilyResult {
  name: string;
  features: number;
  logLoss: number;
  auc: number;
  /** Over the kept base features alone. */
  aucGain: number;
  taken: boolean;
}

export interface FeatureGain {
  feature: string;
  family: string | null;
  share: number;
}

/** How a feature moves the annual log-odds from their mean, averaged over the other features. */
export interface MainEffect {
  feature: string;
  /** A value is a number, a category's name, or null for missing. */
  points: { value: number | string | null; logOdds: number }[];
}
