import { Field, Float, ObjectType } from "type-graphql";
import type { Day } from "../../common/calendar.js";
import type { Problem } from "../../common/problem.js";
import type { DatedSteps } from "../../pricing/adjustment.js";
import type { MixEvidence } from "../../pricing/cost/cost-model.js";
import { CAP_KINDS, type Cap } from "../../pricing/factor.js";
import { enumOf } from "./enums.js";
import { ProblemType } from "./problem.js";
import { DateScalar, DecimalScalar } from "./scalars.js";

const CapKindEnum = enumOf(
  "CapKind",
  CAP_KINDS,
  "A plan's limits, in the order that they apply. UNRATED takes a discount from a vehicle whose data is stale.",
);

@ObjectType("Cap", { description: "A limit that changed a factor." })
class CapType implements Cap {
  @Field(() => CapKindEnum, { description: "Which." })
  kind!: Cap["kind"];

  @Field(() => DecimalScalar, { description: "The factor before it." })
  from!: string;

  @Field(() => DecimalScalar, { description: "The factor after it." })
  to!: string;
}

@ObjectType({ description: "The share of a vehicle's distance that is in one state." })
class StateShare {
  @Field(() => String, { description: "A state of the severity network." })
  state!: string;

  @Field(() => Float, { description: "From 0 to 1." })
  share!: number;
}

@ObjectType("DrivingMix", { description: "One side of a vehicle's driving, as `crashSeverity` takes evidence." })
class MixType implements MixEvidence {
  @Field(() => String, { description: "A factor of the severity network." })
  factor!: string;

  @Field(() => [StateShare], { description: "They add up to 1." })
  shares!: StateShare[];
}

@ObjectType({ description: "From a probability to a factor, before any cap." })
class PricingSteps implements DatedSteps {
  @Field(() => DateScalar, { description: "For a silent vehicle, this may be the day after its last signal." })
  asOf!: Day;

  @Field(() => Float, { description: "Of at least one claim in a year, by the plan's model." })
  probability!: number;

  @Field(() => Float, { description: "Claims a year: -ln(1 - probability)." })
  frequency!: number;

  @Field(() => [MixType], { description: "What the severity network was given; empty if the plan links none." })
  severityEvidence!: MixType[];

  @Field(() => Float, { nullable: true, description: "Of one claim. Null where all cost the same." })
  claimCost!: number | null;

  @Field(() => Float, { description: "frequency x claimCost, or the frequency alone where there is no cost." })
  expectedLoss!: number;

  @Field(() => Float, { description: "The expected loss that the vehicle's stored base premium predicts." })
  baselineLoss!: number;

  @Field(() => Float, { description: "expectedLoss / baselineLoss." })
  relativity!: number;

  @Field(() => Float, { description: "The plan's: 0 ignores driving, and 1 prices it in full." })
  passThrough!: number;

  @Field(() => Float, { description: "What makes the rated vehicles' premiums sum to their base premiums." })
  balance!: number;

  @Field(() => Float, { description: "balance x relativity ^ passThrough." })
  uncappedFactor!: number;
}

@ObjectType()
export abstract class Priced {
  @Field(() => DecimalScalar, { description: "What the base premium is multiplied by, to four places." })
  factor!: string;

  @Field(() => ProblemType, {
    nullable: true,
    description: "Why the vehicle was not rated on its driving, when it was not.",
  })
  notRated!: Problem | null;

  @Field(() => PricingSteps, { nullable: true, description: "Null where no driving was priced." })
  steps!: DatedSteps | null;

  @Field(() => [CapType], { description: "Those that bit, in order." })
  caps!: Cap[];
}

@ObjectType({ description: "What driving does to a premium." })
export class PremiumAdjustment extends Priced {
  @Field(() => DecimalScalar, { nullable: true, description: "The query's, or else the vehicle's." })
  basePremium!: string | null;

  @Field(() => DecimalScalar, {
    nullable: true,
    description: "Null when neither the query nor the vehicle gives a base premium.",
  })
  premium!: string | null;
}
