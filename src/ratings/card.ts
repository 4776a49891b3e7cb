import { z } from "zod";
import { REGRESSORS } from "../learn/regression/settings.js";
import { ATTRIBUTE_NAMED } from "./attributes/catalogue.js";
import { ROAD_USERS } from "./segments/segment.js";

/** The paper's five ways to rank attributes. */
export const RANKING_METHODS = ["chi_squared", "mutual_information", ...REGRESSORS] as const;
export type RankingMethod = (typeof RANKING_METHODS)[number];

const count = z.int().nonnegative();
const attribute = z.string().refine((name) => ATTRIBUTE_NAMED.has(name));

/** On held-out segments, in stars. `exact` is the share whose rounded prediction is right. */
const errors = z.object({ rmse: z.number(), mae: z.number(), exact: z.number() });

const member = z.object({
  regressor: z.enum(REGRESSORS),
  weight: z.number(),
  depth: count,
  trees: count,
  featureShare: z.number(),
  errors,
});

const userCard = z.object({
  roadUser: z.enum(ROAD_USERS),
  segments: count,
  /** What the folds never part, and how many there are. */
  foldedBy: z.enum(["road", "stretch"]),
  groups: count,
  /** Whether it did well enough on the held-out segments to be served. */
  isFit: z.boolean(),
  members: z.array(member),
  heldOut: z.object({
    segments: count,
    flat: errors,
    ensemble: errors,
    /** For telling one- and two-star segments from the rest; null if they are all of one sort. */
    auc: z.number().nullable(),
    /** How many segments, by surveyed and then by predicted stars. */
    confusion: z.array(z.array(count).length(5)).length(5),
  }),
  /** For each method, a score for each of the model's attributes. */
  scores: z.record(z.enum(RANKING_METHODS), z.array(z.number())),
  /** By attribute, the inputs that training saw: every code, or a quantity's least and greatest. Null is missing. */
  seen: z.record(z.string(), z.array(z.number().nullable())),
});

export const roadsCard = z.object({
  kind: z.literal("roads"),
  simulated: z.boolean(),
  /** The mean of the road users'. */
  auc: z.number().nullable(),
  objections: z.array(z.string()),
  /** The inputs, in order: those that differ between the rated segments. */
  attributes: z.array(attribute).min(1),
  users: z.array(userCard).min(1).max(ROAD_USERS.length),
  leftOut: z.array(z.object({ roadUser: z.enum(ROAD_USERS), reason: z.string() })),
});

/** What a model of road ratings says of itself. */
export type RoadsCard = z.infer<typeof roadsCard>;
export type UserCard = z.infer<typeof userCard>;
export type Errors = z.infer<typeof errors>;
