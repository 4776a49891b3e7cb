import { createHash } from "node:crypto";
import { z } from "zod";
import { UserError } from "../common/errors.js";
import { plainText } from "../learn/report-schema.js";
import { EVENT_TYPES } from "../telemetry/events/event.js";
import { QUANTILES, type SafetyCard } from "./card.js";
import { FAMILIES } from "./fit/distributions.js";
import { FEEDS } from "./reporting.js";

const FORMAT = "telerisk-safety-1";

const [type, amount, positive] = [z.enum(EVENT_TYPES), z.number().nonnegative(), z.number().positive()];
const [share, count, name] = [amount.max(1), z.int32().nonnegative(), plainText.nullable()];

const behaviourSchema = z
  .object({
    ...{ type, drivers: count, pooledRate: positive, quantiles: z.array(amount).length(QUANTILES.length) },
    ...{ lowest: amount, highest: positive, shareAtLowest: share },
    distribution: z.object({ family: z.enum(FAMILIES), shape: positive, location: amount, scale: positive }),
    ...{ boxCoxLambda: z.number(), capped: count, distance: share },
  })
  .refine(({ lowest, highest }) => lowest < highest);

const segmentSchema = z.object({
  ...{ vehicleType: name, country: name, deviceType: name, drivers: count, reported: z.array(type) },
  ...{ reportingFeeds: z.array(z.enum(FEEDS)), behaviours: z.array(behaviourSchema), refusal: name },
});

const cardSchema: z.ZodType<SafetyCard> = z.object({
  ...{ kind: z.literal("safety"), simulated: z.boolean(), auc: z.null(), objections: z.array(plainText) },
  asOf: z.iso.date(),
  settings: z.object({
    ...{ weights: z.record(type, amount), window: z.int().min(1).max(3_653) },
    ...{ minDrivers: count, maxDistance: share, minKm: positive, minDays: count },
  }),
  segments: z.array(segmentSchema),
});

const checksum = (card: unknown): string => createHash("sha256").update(JSON.stringify(card)).digest("hex");

/** JSON that a person can read, with a checksum. */
export function packSafety(card: SafetyCard): Uint8Array {
  return Buffer.from(`${JSON.stringify({ format: FORMAT, sha256: checksum(card), card }, null, 2)}\n`);
}

export function unpackSafety(bytes: Uint8Array): SafetyCard {
  try {
    const { format, sha256, card } = JSON.parse(new TextDecoder().decode(bytes)) as Record<string, unknown>;
    if (format === FORMAT && sha256 === checksum(card) && cardSchema.safeParse(card).success) return card as SafetyCard;
  } catch {
    // Refused below, like any other file that is not ours.
  }
  throw new UserError('The file is damaged, or is not a safety model; make it again with "telerisk models export".');
}
