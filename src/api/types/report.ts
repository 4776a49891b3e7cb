import { Field, Float, Int, ObjectType, UseMiddleware } from "type-graphql";
import { enumOf, LabelsEnum, RecipeEnum } from "./enums.js";
import { FamilyGainType, FeatureGainType, FeatureSelectionType, MainEffectType } from "./report-features.js";
import {
  ActualAgainstExpectedType,
  ClaimsBandType,
  EstimateType,
  LiftPointType,
  PerformanceType,
  RocPointType,
  RowCountsType,
} from "./report-figures.js";
import { DateScalar } from "./scalars.js";
import { writtenDay } from "./written-day.js";

const BasisEnum = enumOf("FeatureBasis", ["rates", "totals"], "Per observed day, or summed over the window.");

@ObjectType("ModelVerdict", { description: "Whether a model may be priced on." })
export class ModelVerdictType {
  @Field(() => Boolean, { description: "It may be promoted." })
  fit!: boolean;

  @Field(() => [String], { description: "Why not; none if it may." })
  objections!: string[];

  @Field(() => Float, { description: "Over a flat rate, on the held-out vehicles." })
  logLikelihoodGain!: number;

  @Field(() => Float, { description: "One-sided, against the null that the flat rate is true. It must be under 0.01." })
  pValue!: number;
}

@ObjectType("TrainingData", { description: "What a model learnt from." })
export class TrainingDataType {
  @Field(() => RecipeEnum, { description: "How it was trained." })
  recipe!: string;

  @Field(() => LabelsEnum, { description: "A `SAME_WINDOW` model cannot be promoted." })
  labels!: string;

  @Field(() => BasisEnum, { description: "Of its features." })
  basis!: string;

  @UseMiddleware(writtenDay)
  @Field(() => DateScalar, { description: "Training knew only what happened before this day." })
  asOf!: string;

  @UseMiddleware(writtenDay)
  @Field(() => DateScalar, { description: "The first day whose claims it learnt from." })
  claimsFrom!: string;

  @UseMiddleware(writtenDay)
  @Field(() => DateScalar, { description: "The last." })
  claimsTo!: string;

  @Field(() => RowCountsType, { description: "The served model is fitted on these." })
  all!: RowCountsType;

  @Field(() => RowCountsType, { description: "Those of them that took no part in any choice, and give the figures." })
  heldOut!: RowCountsType;

  @Field(() => Int, { description: "How many static features the selection started from." })
  baseFeatures!: number;
}

@ObjectType("BoosterSettings", { description: "How the trees were grown." })
export class BoosterSettingsType {
  @Field(() => Int, { description: "Rounds of boosting." })
  trees!: number;

  @Field(() => Int, { description: "Of a tree, at most." })
  depth!: number;

  @Field(() => Float, { description: "The learning rate." })
  rate!: number;

  @Field(() => Int, { description: "The same data and seed give the same model." })
  seed!: number;

  @Field(() => Boolean, { description: "Rows with a claim and rows without each had half of the weight." })
  balanced!: boolean;

  @Field(() => Boolean, { description: "Risk never falls as a mileage or speeding feature rises, the others held." })
  monotone!: boolean;

  @Field(() => Float, { description: "The ridge penalty on a leaf's value." })
  l2!: number;

  @Field(() => Float, { description: "In a leaf. Without class weights, about its expected claims." })
  leastCurvature!: number;

  @Field(() => Float, { description: "Of the rows without a claim, the share that a tree saw." })
  rowShare!: number;

  @Field(() => Float, { description: "The share of the features that a node could choose from." })
  featureShare!: number;

  @Field(() => Boolean, { description: "A node was offered one random cut of each feature." })
  randomCuts!: boolean;
}

@ObjectType("LatestPeriodCheck", {
  description: "A fit on earlier claims, tested on later ones. It reuses the chosen features and the same vehicles.",
})
export class LatestPeriodCheckType {
  @UseMiddleware(writtenDay)
  @Field(() => DateScalar, { description: "The first day of the later period." })
  from!: string;

  @Field(() => EstimateType, { nullable: true, description: "Over each row's exposure." })
  auc!: EstimateType | null;

  @Field(() => EstimateType, { nullable: true, description: "A flat rate's, on the same rows." })
  flatAuc!: EstimateType | null;

  @Field(() => ClaimsBandType, { description: "Actual against expected." })
  claims!: ClaimsBandType;
}

@ObjectType("ModelReport", {
  description: "Its tests are of a fit that never saw the held-out vehicles. The served model is refitted on all.",
})
export class ModelReportType {
  @Field(() => ModelVerdictType, { description: "Read this first." })
  verdict!: ModelVerdictType;

  @Field(() => Boolean, { description: "The data was simulated, so none of this describes real drivers." })
  simulated!: boolean;

  @Field(() => Boolean, { description: "Whether it sets prices here now." })
  inUse!: boolean;

  @Field(() => TrainingDataType, { description: "What it learnt from." })
  data!: TrainingDataType;

  @Field(() => BoosterSettingsType, { description: "Of its trees." })
  settings!: BoosterSettingsType;

  @Field(() => PerformanceType, { description: "Beside a flat rate, mileage alone and a GLM." })
  performance!: PerformanceType;

  @Field(() => [RocPointType], { description: "On the held-out vehicles, at about every hundredth of the rows." })
  roc!: RocPointType[];

  @Field(() => [LiftPointType], { description: "At the same thresholds." })
  lift!: LiftPointType[];

  @Field(() => ActualAgainstExpectedType, { description: "Whether it expects the right number of claims." })
  actualAgainstExpected!: ActualAgainstExpectedType;

  @Field(() => FeatureSelectionType, { nullable: true, description: "Null if nothing was searched for." })
  selection!: FeatureSelectionType | null;

  @Field(() => [FeatureGainType], { description: "Greatest first. Empty for a flat model." })
  gainByFeature!: FeatureGainType[];

  @Field(() => [FamilyGainType], { description: "Greatest first, with the static features as one family." })
  gainByFamily!: FamilyGainType[];

  @Field(() => [MainEffectType], { description: "In the order of `gainByFeature`." })
  mainEffects!: MainEffectType[];

  @Field(() => LatestPeriodCheckType, {
    nullable: true,
    description: "Null for same-window labels, or with too few claims.",
  })
  latestPeriod!: LatestPeriodCheckType | null;
}
