import { Field, Float, Int, ObjectType } from "type-graphql";

@ObjectType("EliminationStep", { description: "One set of features, scored out of fold and before calibration." })
export class EliminationStepType {
  @Field(() => Int, { description: "How many." })
  features!: number;

  @Field(() => Float, { description: "Lower is better." })
  logLoss!: number;

  @Field(() => Float, { description: "Higher is better." })
  auc!: number;

  @Field(() => Boolean, { description: "Whether this set was kept." })
  chosen!: boolean;
}

@ObjectType("FamilyTrial", { description: "Further features, tried together beside the kept base features." })
export class FamilyTrialType {
  @Field(() => String, {
    description: "A statistic of the daily series, or `slot_and_road` for those static features.",
  })
  name!: string;

  @Field(() => Int, { description: "How many it added." })
  features!: number;

  @Field(() => Float, { description: "Out of fold, before calibration." })
  logLoss!: number;

  @Field(() => Float, { description: "Out of fold." })
  auc!: number;

  @Field(() => Float, { description: "Over the kept base features alone." })
  aucGain!: number;

  @Field(() => Boolean, { description: "Whether it went on to the second elimination." })
  taken!: boolean;
}

@ObjectType("FeatureSelection", { description: "How the features were chosen, without the held-out vehicles." })
export class FeatureSelectionType {
  @Field(() => Int, { description: "Of the cross-validation." })
  folds!: number;

  @Field(() => [EliminationStepType], { description: "Among the base features, from the largest set down." })
  elimination!: EliminationStepType[];

  @Field(() => [FamilyTrialType], { description: "Each family's trial." })
  families!: FamilyTrialType[];

  @Field(() => [EliminationStepType], {
    description: "Among the kept base features and the families taken. Empty if none was.",
  })
  familyElimination!: EliminationStepType[];
}

@ObjectType("FeatureGain", { description: "How much the served model's trees gained from one feature." })
export class FeatureGainType {
  @Field(() => String, { description: "The feature's name." })
  feature!: string;

  @Field(() => String, { description: "Its meaning, as a policyholder reads it." })
  label!: string;

  @Field(() => String, { description: "Its statistic, or `static`." })
  family!: string;

  @Field(() => Float, { description: "Of all the gain." })
  share!: number;
}

@ObjectType("FamilyGain", { description: "The gains of one family's features, added up." })
export class FamilyGainType {
  @Field(() => String, { description: "A statistic, or `static`." })
  family!: string;

  @Field(() => Int, { description: "How many of them the model uses." })
  features!: number;

  @Field(() => Float, { description: "Of all the gain." })
  share!: number;
}

@ObjectType("EffectPoint", { description: "A main effect at one value." })
export class EffectPointType {
  @Field(() => Float, { description: "Of the feature." })
  value!: number;

  @Field(() => Float, { description: "How far the annual log-odds lie from their mean." })
  logOdds!: number;
}

@ObjectType("MainEffect", {
  description: "How the served model follows one feature, averaged over the others. It shows no cause.",
})
export class MainEffectType {
  @Field(() => String, { description: "Such as `night_urban_mileage`." })
  feature!: string;

  @Field(() => String, { description: "What policyholders are shown for it." })
  label!: string;

  @Field(() => String, { nullable: true, description: "Of the values." })
  unit!: string | null;

  @Field(() => [EffectPointType], { description: "At quantiles of the training rows, lowest first." })
  points!: EffectPointType[];

  @Field(() => Float, {
    nullable: true,
    description: "Where the feature is undefined. Null if it never was in training.",
  })
  logOddsIfMissing!: number | null;
}
