import { Field, Float, Int, ObjectType, UseMiddleware } from "type-graphql";
import type { PremiumTotals } from "../../report/trial/impact.js";
import type { LossRatioBand } from "../../report/trial/loss-ratios.js";
import { MovementType } from "./comparison.js";
import { enumOf } from "./enums.js";
import { PlanType } from "./plan.js";
import { EstimateType } from "./report-figures.js";
import { DateScalar, DecimalScalar } from "./scalars.js";
import { writtenDay } from "./written-day.js";

@ObjectType("PremiumTotals", { description: "Sums over the vehicles that have a base premium." })
class TotalsType implements PremiumTotals {
  @Field(() => Int, { description: "How many." })
  vehicles!: number;

  @Field(() => DecimalScalar, { description: "With no factor." })
  basePremium!: string;

  @Field(() => DecimalScalar, { description: "Under the plan that would be replaced." })
  before!: string;

  @Field(() => DecimalScalar, { description: "Under the plan on trial." })
  after!: string;
}

@ObjectType({ description: "The rated vehicles whose factor is in one step of 0.025." })
class FactorStep {
  @Field(() => Float, { description: "Its lower end." })
  from!: number;

  @Field(() => Float, { description: "Its upper end, which is not in it." })
  to!: number;

  @Field(() => Int, { description: "Under the plan that would be replaced." })
  before!: number;

  @Field(() => Int, { description: "Under the plan on trial." })
  after!: number;
}

@ObjectType("LossRatioBand", { description: "Past cover in one band of factor or of base premium." })
class BandType implements LossRatioBand {
  @Field(() => Float, { description: "The lowest value in it." })
  from!: number;

  @Field(() => Float, { description: "The highest." })
  to!: number;

  @Field(() => Float, { description: "Of cover." })
  years!: number;

  @Field(() => Int, { description: "Without those that were not at fault." })
  claims!: number;

  @Field(() => Float, { description: "Losses over earned base premium." })
  withoutPlan!: number;

  @Field(() => Float, { description: "Losses over what the plan would have earned." })
  withPlan!: number;
}

@ObjectType({ description: "Loss ratios, had each past period been priced by the driving before it." })
class PastClaims {
  @UseMiddleware(writtenDay)
  @Field(() => DateScalar, { description: "The first day of cover." })
  claimsFrom!: string;

  @UseMiddleware(writtenDay)
  @Field(() => DateScalar, { description: "The last." })
  claimsTo!: string;

  @Field(() => Boolean, { description: "The model learnt from some of these claims, which flatters the plan." })
  trainedOnTheseClaims!: boolean;

  @Field(() => Int, { description: "Each counts as the mean of the others or, if no claim has an amount, as 1." })
  claimsWithoutAmount!: number;

  @Field(() => BandType, { description: "All of it." })
  overall!: BandType;

  @Field(() => [BandType], { description: "In fifths, lowest first. Equal values stay together." })
  byFactor!: BandType[];

  @Field(() => [BandType], { description: "Likewise." })
  byBasePremium!: BandType[];
}

const SourceEnum = enumOf(
  "HeldOutClaims",
  ["later-claims", "held-out-vehicles"],
  "Claims from after a model's training, or those of the vehicles that took no part in its choices.",
);

@ObjectType({ description: "The power of the model's frequency that claims follow, beyond what base premiums tell." })
class SupportedPassThrough extends EstimateType {
  @Field(() => SourceEnum, { description: "Which claims say so." })
  source!: string;
}

@ObjectType({ description: "What a plan would do to the enrolled vehicles, before any cap at renewal." })
export class PlanTrial {
  @Field(() => PlanType, { description: "The one on trial." })
  plan!: PlanType;

  @Field(() => PlanType, { description: "The one that prices its first day now." })
  replaces!: PlanType;

  @UseMiddleware(writtenDay)
  @Field(() => DateScalar, { description: "The day after the newest trip." })
  asOf!: string;

  @Field(() => Boolean, { description: "One of its models was trained on simulated data." })
  simulated!: boolean;

  @Field(() => Float, { description: "What activating it now would solve." })
  balance!: number;

  @Field(() => Int, { description: "Vehicles whose factor rises." })
  payMore!: number;

  @Field(() => Int, { description: "Vehicles whose factor falls." })
  payLess!: number;

  @Field(() => Int, { description: "The rest." })
  paySame!: number;

  @Field(() => Int, { description: "Rated vehicles that the lower bound holds up." })
  atLargestDiscount!: number;

  @Field(() => Int, { description: "Rated vehicles that the upper bound holds down." })
  atLargestSurcharge!: number;

  @Field(() => MovementType, { description: "Of the factors, with the plan on trial as the candidate." })
  movement!: MovementType;

  @Field(() => [FactorStep], { description: "Those that hold any vehicle, lowest first." })
  factors!: FactorStep[];

  @Field(() => TotalsType, { description: "Of the vehicles that the plan rates, which it balances." })
  rated!: TotalsType;

  @Field(() => TotalsType, { description: "Of all enrolled vehicles." })
  all!: TotalsType;

  @Field(() => PastClaims, { nullable: true, description: "Null with under 20 claims to go by." })
  pastClaims!: PastClaims | null;

  @Field(() => SupportedPassThrough, { nullable: true, description: "Null where no held-out claims settle it." })
  supportedPassThrough!: SupportedPassThrough | null;
}
