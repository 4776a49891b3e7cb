import { Field, Float, Int, ObjectType } from "type-graphql";

@ObjectType("Estimate", {
  description: "A figure with its 95% interval, which takes the vehicle as the independent unit.",
})
export class EstimateType {
  @Field(() => Float, { description: "The figure." })
  value!: number;

  @Field(() => Float, { description: "The interval's lower end." })
  low!: number;

  @Field(() => Float, { description: "Its upper end." })
  high!: number;
}

@ObjectType("RowCounts", {
  description: "The size of some data. A row is a vehicle on one day, with the claims that followed.",
})
export class RowCountsType {
  @Field(() => Int, { description: "That have a row." })
  vehicles!: number;

  @Field(() => Int, { description: "A vehicle may have several." })
  rows!: number;

  @Field(() => Int, { description: "Training rows overlap in time, so there one claim can count in several." })
  rowsWithClaim!: number;

  @Field(() => Float, { description: "The rows' exposures, added up." })
  years!: number;
}

@ObjectType("Metrics", {
  description: "Of the probability over each row's exposure. A metric that is undefined is null.",
})
export class MetricsType {
  @Field(() => EstimateType, {
    nullable: true,
    description: "The chance that a row with a claim ranks above one without. Exposure alone lifts it above 0.5.",
  })
  auc!: EstimateType | null;

  @Field(() => EstimateType, { nullable: true, description: "Twice the AUC, less 1." })
  gini!: EstimateType | null;

  @Field(() => EstimateType, {
    nullable: true,
    description: "The mean of the shares called rightly among rows with a claim and rows without.",
  })
  balancedAccuracy!: EstimateType | null;

  @Field(() => EstimateType, { description: "The mean negative log-likelihood. Lower is better." })
  logLoss!: EstimateType;

  @Field(() => EstimateType, { description: "The mean squared error of the probability. Lower is better." })
  brier!: EstimateType;
}

@ObjectType("Performance", { description: "The model and its rivals, on the same held-out vehicles." })
export class PerformanceType {
  @Field(() => MetricsType, { description: "The model, fitted without those vehicles." })
  model!: MetricsType;

  @Field(() => MetricsType, { description: "One annual rate for everyone." })
  flat!: MetricsType;

  @Field(() => MetricsType, { nullable: true, description: "A regression on mileage alone." })
  mileage!: MetricsType | null;

  @Field(() => MetricsType, { description: "A ridge regression on all the base features." })
  glm!: MetricsType;

  @Field(() => Float, {
    description: "Above this, balanced accuracy predicts a claim. It is the training rows' share with one.",
  })
  threshold!: number;

  @Field(() => Float, {
    nullable: true,
    description: "The model's AUC with exposure taken out, so that a flat rate has 0.5.",
  })
  annualAuc!: number | null;
}

@ObjectType("RocPoint", { description: "What one threshold flags." })
export class RocPointType {
  @Field(() => Float, { description: "The share of the rows without a claim." })
  falsePositiveRate!: number;

  @Field(() => Float, { description: "The share of the rows with one." })
  truePositiveRate!: number;
}

@ObjectType("LiftPoint", { description: "The rows with the highest probabilities." })
export class LiftPointType {
  @Field(() => Float, { description: "Their share of all rows." })
  rowShare!: number;

  @Field(() => Float, { description: "Their share of the rows with a claim." })
  claimShare!: number;

  @Field(() => Float, { description: "`claimShare` over `rowShare`." })
  lift!: number;
}

@ObjectType("ClaimsBand", { description: "Actual against expected claims in some rows." })
export class ClaimsBandType {
  @Field(() => String, { description: "Which rows." })
  band!: string;

  @Field(() => Int, { description: "How many." })
  rows!: number;

  @Field(() => Int, { description: "How many had a claim." })
  actual!: number;

  @Field(() => Float, { description: "The sum of their probabilities, each over its exposure." })
  expected!: number;

  @Field(() => EstimateType, { description: "Actual over expected." })
  ratio!: EstimateType;

  @Field(() => Float, { description: "Actual less expected, in standard errors." })
  z!: number;
}

@ObjectType("ActualAgainstExpected", { description: "Calibration on the held-out vehicles." })
export class ActualAgainstExpectedType {
  @Field(() => [ClaimsBandType], {
    description: "By annual probability, lowest first. Equal ones stay together, so there may be under ten.",
  })
  decile!: ClaimsBandType[];

  @Field(() => [ClaimsBandType], { description: "The same, for the trees' scores before Platt scaling." })
  decileBeforePlatt!: ClaimsBandType[];

  @Field(() => [ClaimsBandType], { description: "By the days of driving observed, shortest first." })
  history!: ClaimsBandType[];

  @Field(() => [ClaimsBandType], { description: "By the type of vehicle." })
  vehicleType!: ClaimsBandType[];

  @Field(() => [ClaimsBandType], { description: "By the quarter of the day on which the row's features end." })
  quarter!: ClaimsBandType[];
}
