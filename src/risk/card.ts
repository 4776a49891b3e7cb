import type { Basis } from "../features/extractor.js";
import type { ActualExpected, Estimate, TrainingReport } from "../learn/report.js";
import type { ModelCard } from "../models/registry.js";
import type { Histogram } from "./drift.js";

export type Recipe = "pricing" | "paper";
export type Labels = "forward" | "same-window";

/** The band of the vehicles that have no type. */
export const NO_VEHICLE_TYPE = "not stated";

/** What a risk model says of itself. It travels inside the model's ONNX file. */
export interface RiskCard extends ModelCard {
  kind: "risk";
  featureVersion: number;
  recipe: Recipe;
  labels: Labels;
  basis: Basis;
  seed: number;
  /** Dates are YYYY-MM-DD. */
  asOf: string;
  /** The first and last day whose claims it learnt from. */
  claimsFrom: string;
  claimsTo: string;
  /** The claims a year that it expects, averaged over the held-out rows. */
  meanFrequency: number;
  /** The power of its frequency that the held-out vehicles' claims follow, beyond their base premiums. */
  supportedPassThrough: Estimate | null;
  report: TrainingReport;
  /** Actual against expected claims on the held-out vehicles. */
  breakdowns: Record<"history" | "vehicleType" | "quarter", ActualExpected<string>[]>;
  /** Null where either period has too few claims. */
  latestPeriod: LatestPeriodCheck | null;
  /** The rated vehicles on `asOf`, against which drift is measured: the probability, then each input. */
  reference: Histogram[];
}

/** The chosen features and settings, trained on claims before `from` and tested on rows that start on or after it. */
export interface LatestPeriodCheck {
  from: string;
  auc: Estimate | null;
  /** A flat rate's on the same rows, which it owes to their exposures alone. */
  flatAuc: Estimate | null;
  claims: ActualExpected<string>;
}
