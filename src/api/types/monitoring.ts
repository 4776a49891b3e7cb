import { Field, Float, ID, Int, ObjectType } from "type-graphql";
import { DRIFT_LEVELS } from "../../risk/monitoring/measure-drift.js";
import { enumOf } from "./enums.js";
import { DateScalar, DateTimeScalar } from "./scalars.js";

const DriftLevelEnum = enumOf(
  "DriftLevel",
  DRIFT_LEVELS,
  "STABLE below a PSI of 0.1, MODERATE from there and MAJOR from 0.25; but INCONCLUSIVE if chance could explain it.",
);

@ObjectType("Drift", { description: "How far one quantity's spread over the rated vehicles has moved since training." })
class DriftType {
  @Field(() => String, { description: "`probability`, or an input of the model." })
  name!: string;

  @Field(() => Float, { description: "The population stability index, over the deciles at training." })
  psi!: number;

  @Field(() => Float, { description: "The index that books of these sizes pass by chance once in a thousand times." })
  chancePsi!: number;

  @Field(() => DriftLevelEnum, { description: "What the index means." })
  level!: string;
}

@ObjectType("ClaimsRatio", { description: "Actual over expected, with its 95% interval." })
class ClaimsRatioType {
  @Field(() => Float, { description: "Above 1, the model expects too few claims." })
  value!: number;

  @Field(() => Float, { description: "The interval's lower end." })
  low!: number;

  @Field(() => Float, { description: "The interval's upper end." })
  high!: number;
}

@ObjectType("MonitoredClaims", {
  description: "Counts vehicles' quarters with a claim: two claims in one count once.",
})
class MonitoredClaimsType {
  @Field(() => Int, { description: "How many had a claim." })
  actual!: number;

  @Field(() => Float, { description: "How many the model expected, from the driving before each." })
  expected!: number;

  @Field(() => ClaimsRatioType, { description: "The one over the other." })
  ratio!: object;
}

@ObjectType("ClaimsFifth", { description: "The same comparison, in a fifth of predicted risk." })
class ClaimsFifthType extends MonitoredClaimsType {
  @Field(() => Int, { description: "From 1, the lowest risk, to 5. Equal risks stay together, so one may be absent." })
  band!: number;
}

@ObjectType("ClaimsExperience", { description: "Claims on the days after those that the model learnt from." })
export class ClaimsExperienceType {
  @Field(() => Float, { description: "The exposure: rated, and with its claims complete." })
  vehicleYears!: number;

  @Field(() => MonitoredClaimsType, { description: "Over all of it." })
  overall!: object;

  @Field(() => [ClaimsFifthType], { description: "By predicted risk, lowest first." })
  fifths!: object[];
}

@ObjectType("MonitoringReport", { description: "How a risk model was doing on a day. It never changes." })
export class MonitoringReportType {
  @Field(() => ID, { description: "Ours." })
  id!: number;

  @Field(() => DateScalar, { description: "It knows only what happened before this day." })
  asOf!: number;

  @Field(() => DateTimeScalar, { description: "When it was made." })
  createdAt!: Date;

  @Field(() => Int, { description: "Those over which drift is measured." })
  ratedVehicles!: number;

  @Field(() => [DriftType], { description: "The probability, then each input. None if no vehicle is rated." })
  drift!: object[];

  @Field(() => DriftLevelEnum, { nullable: true, description: "The worst in `drift`." })
  driftLevel!: string | null;

  @Field(() => ClaimsExperienceType, { nullable: true, description: "Actual against expected claims." })
  claims!: object | null;

  @Field(() => String, { nullable: true, description: "Why `claims` is null, if it is." })
  whyNoClaims!: string | null;
}
