import { Field, Float, ID, Int, ObjectType, UseMiddleware } from "type-graphql";
import { EstimateType, RowCountsType } from "./report-figures.js";
import { DateScalar } from "./scalars.js";
import { writtenDay } from "./written-day.js";

@ObjectType("MetricContest", { description: "One metric of two models, on the same rows." })
export class MetricContestType {
  @Field(() => EstimateType, { description: "The candidate's." })
  candidate!: EstimateType;

  @Field(() => EstimateType, { description: "The incumbent's." })
  incumbent!: EstimateType;

  @Field(() => EstimateType, { description: "The candidate's less the incumbent's, with a paired interval." })
  difference!: EstimateType;
}

@ObjectType("ExpectedClaims", { description: "How many rows with a claim each model expects." })
export class ExpectedClaimsType {
  @Field(() => Float, { description: "By the candidate." })
  candidate!: number;

  @Field(() => Float, { description: "By the incumbent." })
  incumbent!: number;
}

@ObjectType("DoubleLiftBand", {
  description: "A tenth of the rows, sorted by the ratio of the two models' probabilities.",
})
export class DoubleLiftBandType {
  @Field(() => Int, { description: "From 1, where the candidate is lowest against the incumbent." })
  band!: number;

  @Field(() => Int, { description: "How many it holds." })
  rows!: number;

  @Field(() => Float, { description: "The mean of the candidate's annual probability over the incumbent's." })
  ratio!: number;

  @Field(() => Int, { description: "The rows with a claim." })
  actual!: number;

  @Field(() => ExpectedClaimsType, {
    description: "The better model is the nearer to `actual`, above all in the outer bands.",
  })
  expected!: ExpectedClaimsType;
}

@ObjectType("TrainingOverlap", {
  description: "Whether each model's training period shares a day with the claims compared on.",
})
export class TrainingOverlapType {
  @Field(() => Boolean, { description: "If so, the candidate's figures are flattered." })
  candidate!: boolean;

  @Field(() => Boolean, { description: "If so, the incumbent's are." })
  incumbent!: boolean;
}

@ObjectType("ClaimsComparison", {
  description: "On the claims after both models' training if there are 20, or else on all.",
})
export class ClaimsComparisonType {
  @UseMiddleware(writtenDay)
  @Field(() => DateScalar, { description: "The first day whose claims count." })
  claimsFrom!: string;

  @UseMiddleware(writtenDay)
  @Field(() => DateScalar, { description: "The last such day." })
  claimsTo!: string;

  @Field(() => RowCountsType, { description: "These rows do not overlap in time." })
  counts!: RowCountsType;

  @Field(() => TrainingOverlapType, { description: "The comparison is fair only if neither was." })
  trainedOnTheseClaims!: TrainingOverlapType;

  @Field(() => MetricContestType, { description: "A difference below 0 favours the candidate." })
  logLoss!: MetricContestType;

  @Field(() => MetricContestType, { description: "A difference above 0 favours the candidate." })
  auc!: MetricContestType;

  @Field(() => Float, { description: "What a flat rate scores, by exposure alone." })
  flatAuc!: number;

  @Field(() => [DoubleLiftBandType], { description: "Who is right where the models disagree." })
  doubleLift!: DoubleLiftBandType[];
}

@ObjectType("ChangeBand", { description: "A range of change. One on an edge is in the band further from 0." })
export class ChangeBandType {
  @Field(() => Float, { nullable: true, description: "Such as 0.05, for 5%. Null in the lowest band." })
  from!: number | null;

  @Field(() => Float, { nullable: true, description: "Null in the highest band." })
  to!: number | null;

  @Field(() => Int, { description: "How many change by so much." })
  vehicles!: number;
}

@ObjectType("Mover", { description: "One vehicle's figure under two models." })
export class MoverType {
  @Field(() => ID, { description: "Which vehicle." })
  vehicleId!: string;

  @Field(() => Float, { description: "Under the candidate." })
  candidate!: number;

  @Field(() => Float, { description: "Under the incumbent." })
  incumbent!: number;

  @Field(() => Float, { description: "The first over the second, less 1." })
  change!: number;
}

@ObjectType("Movement", { description: "How one figure changes over the book, from the incumbent to the candidate." })
export class MovementType {
  @Field(() => Int, { description: "That have the figure." })
  vehicles!: number;

  @Field(() => Float, {
    nullable: true,
    description: "Of the relative changes, whatever their signs. Null with no vehicles.",
  })
  meanSize!: number | null;

  @Field(() => [ChangeBandType], { description: "From the largest falls to the largest rises." })
  bands!: ChangeBandType[];

  @Field(() => [MoverType], { description: "Up to ten, largest first." })
  largestRises!: MoverType[];

  @Field(() => [MoverType], { description: "Likewise." })
  largestFalls!: MoverType[];
}

@ObjectType("ModelComparison", { description: "Two risk models on the same vehicles." })
export class ModelComparisonType {
  @UseMiddleware(writtenDay)
  @Field(() => DateScalar, { description: "Only what happened before this day counts." })
  asOf!: string;

  @Field(() => Boolean, { description: "Either model was trained on simulated data." })
  simulated!: boolean;

  @Field(() => String, { description: "Which is better, or why that cannot be said." })
  conclusion!: string;

  @Field(() => ClaimsComparisonType, { nullable: true, description: "Null with fewer than 20 claims." })
  claims!: ClaimsComparisonType | null;

  @Field(() => MovementType, { description: "Of the rated vehicles." })
  probability!: MovementType;

  @Field(() => MovementType, {
    description: "Of the vehicles that a model prices, under the balance that each model would get on `asOf`.",
  })
  factor!: MovementType;
}
