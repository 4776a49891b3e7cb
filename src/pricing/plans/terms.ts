import { z } from "zod";
import { parseDay } from "../../common/calendar.js";
import { UserError } from "../../common/errors.js";
import { isPlainName, LONGEST_ID } from "../../common/text.js";
import { allowedBy } from "../../risk/feature-rule.js";

/** In place of a model's version: whichever is promoted, now and later. */
export const FOLLOW = "promoted";

const text = z.string().min(1).refine(isPlainName, `Must be at most ${LONGEST_ID} printable characters`);
/** YAML reads a state such as 50 as a number. */
const name = z.preprocess((value) => (typeof value === "number" ? String(value) : value), text);
/** A factor has four places, so its bounds have no more. */
const share = (most: number): z.ZodNumber => z.number().min(0).max(most).multipleOf(0.0001);

const SEVERITY_LINK = z.strictObject({
  model: text.nullish(),
  costs: z.array(z.strictObject({ state: name, cost: z.number().positive().max(1e12) })).max(255),
  darkness: z.strictObject({ factor: name, light: name, dark: name }).nullish(),
  road: z.strictObject({ factor: name, urban: name, extraurban: name, highway: name }).nullish(),
  speed: z
    .strictObject({
      factor: name,
      bands: z
        .array(z.strictObject({ fromKmh: z.number(), state: name }))
        .min(2)
        .max(12)
        .refine(
          (bands) => bands.every(({ fromKmh }, index) => (index ? fromKmh > bands[index - 1].fromKmh : fromKmh === 0)),
          "Must start at 0 km/h and rise",
        ),
    })
    .nullish(),
});

const DRAFT = z.strictObject({
  name,
  startsOn: z.iso
    .date("Must be a real day, written as YYYY-MM-DD")
    .transform((date) => parseDay(date)!)
    .nullish(),
  riskModel: text.nullish(),
  severity: SEVERITY_LINK.nullable().default(null),
  onlyFeatures: z.array(text).min(1).max(200).nullable().default(null),
  ignoredFeatures: z.array(text).max(200).default([]),
  passThrough: z.number().min(0).max(2).default(0.5),
  largestDiscount: share(0.9).default(0.25),
  largestSurcharge: share(4).default(0.25),
  largestRenewalChange: share(5).nullable().default(0.1),
  unratedFactor: share(5).default(1),
  quoteValidDays: z.int().min(1).max(366).default(30),
  termMonths: z.int().min(1).max(36).default(12),
});

/** A plan as its author wrote it. A model that is not named is the one in use when it is drafted. */
export type Draft = z.infer<typeof DRAFT>;

export type SeverityLink = z.infer<typeof SEVERITY_LINK> & { model: string };

export interface Terms extends Omit<Draft, "name" | "startsOn"> {
  riskModel: string;
  severity: SeverityLink | null;
}

export function readDraft(written: unknown): Draft {
  const { data: draft, error } = DRAFT.safeParse(written);
  if (error) {
    const [{ message, path }] = error.issues;
    throw new UserError(`The plan cannot be read${path.length > 0 ? ` at ${path.join(".")}` : ""}: ${message}.`);
  }
  allowedBy(draft);
  const { passThrough, largestDiscount, largestSurcharge, unratedFactor } = draft;
  if (passThrough > 0 && largestDiscount > 0 !== largestSurcharge > 0) {
    throw new UserError(
      "The plan cannot balance: discounts are paid for by surcharges, so allow both, or neither. " +
        "To show only discounts, raise the base premiums that you display.",
    );
  }
  if (unratedFactor < 1 - largestDiscount - 1e-9 || unratedFactor > 1 + largestSurcharge + 1e-9)
    throw new UserError(`unratedFactor is ${unratedFactor}; it must lie within the largest discount and surcharge.`);
  return draft;
}
