import type { ActualExpected, Estimate } from "../learn/report.js";
import type { ModelCard } from "../models/registry.js";

/** What a severity model says of itself. */
export interface SeverityCard extends ModelCard {
  kind: "severity";
  /** The variable that a query is about unless it names another. */
  target: string;
  /** Factors whose effect was stated, and not learnt. */
  assumed: string[];
  /** Null for a network that was imported ready-made. */
  training: SeverityTraining | null;
}

export interface SeverityTraining {
  crashes: number;
  /** Rows with no severity. */
  skipped: number;
  /** Columns that are no factor, each with the reason. */
  leftOut: { column: string; reason: string }[];
  /** For each state of the target. */
  sampleRates: number[];
  statedRates: number[] | null;
  balanced: boolean;
  /** The state that the two-way figures set against all the others. */
  mildest: string;
  heldOut: { crashes: number; auc: Estimate | null; fifths: ActualExpected[] };
  /** The first is the one served. */
  structures: { name: string; arrows: number; bic: number; auc: number | null }[];
  experiment: Trial[];
}

/** One way of training in the paper's experiment. Recall, precision and F-score are of the mildest state. */
export interface Trial {
  name: string;
  accuracy: number;
  recall: number;
  precision: number | null;
  fScore: number;
  auc: number | null;
  gMean: number;
}
