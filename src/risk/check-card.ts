import { z } from "zod";
import { UserError } from "../common/errors.js";
import { damagedModel } from "../learn/onnx/read.js";
import type { Predictor } from "../learn/predictor.js";
import { actualExpectedSchema, estimateSchema, plainText, trainingReportSchema } from "../learn/report-schema.js";
import type { RiskCard } from "./card.js";

const band = actualExpectedSchema(plainText);
const date = z.iso.date();

const cardSchema: z.ZodType<RiskCard> = z.object({
  kind: z.literal("risk"),
  simulated: z.boolean(),
  auc: z.number().nullable(),
  objections: z.array(plainText),
  featureVersion: z.int(),
  recipe: z.enum(["pricing", "paper"]),
  labels: z.enum(["forward", "same-window"]),
  basis: z.enum(["rates", "totals"]),
  seed: z.int32(),
  asOf: date,
  claimsFrom: date,
  claimsTo: date,
  meanFrequency: z.number().positive(),
  supportedPassThrough: estimateSchema.nullable(),
  report: trainingReportSchema,
  breakdowns: z.object({ history: z.array(band), vehicleType: z.array(band), quarter: z.array(band) }),
  latestPeriod: z
    .object({ from: date, auc: estimateSchema.nullable(), flatAuc: estimateSchema.nullable(), claims: band })
    .nullable(),
  reference: z.array(z.object({ name: plainText, edges: z.array(z.number()), counts: z.array(z.number()) })),
});

/** Refuses a file from `source` unless it has all that serving, promotion, monitoring and the report rely on. */
export function checkCard({ notes, features }: Pick<Predictor, "notes" | "features">, source: string): void {
  if ((notes as Partial<RiskCard> | null)?.kind !== "risk") {
    throw new UserError(`${source} is not a risk model; name a file from "telerisk models export".`);
  }
  const { data: card, error } = cardSchema.safeParse(notes);
  if (error) throw damagedModel(`its card has no valid ${error.issues[0].path.join(".")}`);

  const { report, labels, objections } = card;
  const inputs = features.map(({ name }) => name).sort();
  const describesInputs = (items: { feature: string }[]): boolean =>
    String(items.map(({ feature }) => feature).sort()) === String(inputs);
  if (!describesInputs(report.gains) || !describesInputs(report.mainEffects)) {
    throw damagedModel("its report is about other features than its trees");
  }
  // Promotion reads only the objections.
  if (objections.length === 0 && (!report.verdict.fit || labels === "same-window")) {
    throw damagedModel("its card calls it fit to promote, against its own report");
  }
}
