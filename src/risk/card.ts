import { z } from "zod";
import type { Basis } from "../features/extractor.js";
import type { ActualExpected, Estimate, TrainingReport } from "../learn/report.js";
import type { ModelCard } from "../models/registry.js";
import type { Histogram } from "./drift.js";

export type Recipe = "pricing" | "paper";
export type Labels = "forward" | "same-window";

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
  /** Claims a year, over the training rows. */
  meanFrequency: number;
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
  claims: ActualExpected<string>;
}

/** What serving, promotion and monitoring rely on. */
const ESSENTIALS = z.object({
  kind: z.literal("risk"),
  simulated: z.boolean(),
  objections: z.array(z.string()),
  featureVersion: z.int(),
  basis: z.enum(["rates", "totals"]),
  claimsTo: z.iso.date(),
  meanFrequency: z.number().positive(),
  report: z.object({}),
  reference: z.array(z.object({ name: z.string(), edges: z.array(z.number()), counts: z.array(z.number()) })),
});

export function isRiskCard(notes: unknown): notes is RiskCard {
  return ESSENTIALS.safeParse(notes).success;
}
