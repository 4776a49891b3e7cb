// The shape of a training report, for one that comes from a file.
import { z } from "zod";
import { isPlainName } from "../common/text.js";
import type { ActualExpected, TrainingReport } from "./report.js";

const number = z.number();
const share = number.min(0).max(1);
const count = z.int32().nonnegative();

export const plainText = z.string().refine(isPlainName);

export const estimateSchema = z.object({ value: number, low: number, high: number });

export function actualExpectedSchema<Band>(band: z.ZodType<Band>): z.ZodType<ActualExpected<Band>> {
  return z.object({ band, rows: count, actual: count, expected: number.positive(), ratio: estimateSchema, z: number });
}

const counts = z.object({ rows: count, groups: count, claims: count, years: number.positive() });
const deciles = z.array(actualExpectedSchema(count)).min(1);
const elimination = z.array(z.object({ features: count, logLoss: number, auc: number, chosen: z.boolean() }));

const metrics = z.object({
  auc: estimateSchema.nullable(),
  gini: estimateSchema.nullable(),
  balancedAccuracy: estimateSchema.nullable(),
  logLoss: estimateSchema,
  brier: estimateSchema,
});

const settings = z.object({
  depth: count,
  trees: count,
  rate: number,
  seed: count,
  balanced: z.boolean(),
  monotone: z.boolean(),
  l2: number,
  leastCurvature: number,
  rowShare: share,
  featureShare: share,
  randomCuts: z.boolean(),
});

const selection = z.object({
  folds: count,
  elimination,
  families: z.array(
    z.object({ name: plainText, features: count, logLoss: number, auc: number, aucGain: number, taken: z.boolean() }),
  ),
  familyElimination: elimination,
});

export const trainingReportSchema: z.ZodType<TrainingReport> = z.object({
  recipe: z.enum(["pricing", "paper", "fixed"]),
  settings,
  counts: z.object({ all: counts, heldOut: counts, baseFeatures: count }),
  baselineFeature: plainText.nullable(),
  selection: selection.nullable(),
  gains: z.array(z.object({ feature: plainText, family: plainText.nullable(), share })),
  mainEffects: z.array(
    z.object({
      feature: plainText,
      points: z.array(z.object({ value: z.union([number, plainText, z.null()]), logOdds: number })),
    }),
  ),
  auc: number.nullable(),
  verdict: z.object({ fit: z.boolean(), reasons: z.array(plainText), gain: number, pValue: share }),
  prior: share,
  performance: z.object({ model: metrics, flat: metrics, baseline: metrics.nullable(), glm: metrics }),
  roc: z.array(z.object({ falsePositiveRate: share, truePositiveRate: share })),
  lift: z.array(z.object({ rowShare: share, claimShare: share, lift: number })),
  deciles: z.object({ before: deciles, after: deciles }),
});
