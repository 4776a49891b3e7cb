import { Authorized, Field, Float, Int, ObjectType } from "type-graphql";
import type { Day } from "../../common/calendar.js";
import type { Behaviour, Segment } from "../../safety/card.js";
import type { BehaviourDrift, SafetyDrift } from "../../safety/drift.js";
import { FAMILIES, type Distribution } from "../../safety/fit/distributions.js";
import type { EventType } from "../../telemetry/events/event.js";
import { May } from "../auth/roles.js";
import { enumOf } from "./enums.js";
import { EventTypeEnum } from "./event.js";
import { DateScalar } from "./scalars.js";

const FamilyEnum = enumOf("DistributionFamily", FAMILIES, "A shape of curve.");

@ObjectType("Distribution", { description: "A fitted curve, with SciPy's parameters." })
class DistributionType implements Distribution {
  @Field(() => FamilyEnum, { description: "Whichever fitted better." })
  family!: Distribution["family"];

  @Field(() => Float, { description: "1 for an exponential." })
  shape!: number;

  @Field(() => Float, { description: "Where it starts." })
  location!: number;

  @Field(() => Float, { description: "How far it is stretched." })
  scale!: number;
}

@ObjectType("SafetyFit", { description: "How one behaviour's rates, in events a km, are spread over a segment." })
class SafetyFitType {
  @Field(() => EventTypeEnum, { description: "The behaviour." })
  type!: EventType;

  @Field(() => Int, { description: "Those who were watched for it." })
  drivers!: number;

  @Field(() => Float, { description: "The rate that is scaled to 0." })
  lowest!: number;

  @Field(() => Float, { description: "The rate that is scaled to 1." })
  highest!: number;

  @Field(() => Float, { description: "The share of drivers at `lowest`, who as a rule are those with no event." })
  shareAtLowest!: number;

  @Field(() => DistributionType, { description: "Of the other drivers' scaled rates." })
  distribution!: Distribution;

  @Field(() => Int, { description: "How many drivers' rates were capped, for the fit alone." })
  capped!: number;

  @Field(() => Float, { description: "Kolmogorov-Smirnov, from 0 for a perfect fit to 1." })
  distance!: number;
}

@ObjectType("SafetySegment", { description: "Drivers who are compared with each other." })
export class SafetySegmentType {
  @Field(() => String, { nullable: true, description: "Null for vehicles that have none." })
  vehicleType!: string | null;

  @Field(() => String, { nullable: true, description: "Null for vehicles that have none." })
  country!: string | null;

  @Field(() => String, { nullable: true, description: "Null for vehicles that have none." })
  deviceType!: string | null;

  @Field(() => Int, { description: "With enough driving, when the model was trained." })
  drivers!: number;

  @Field(() => String, { nullable: true, description: "Why it gives no score; null if it gives one." })
  refusal!: string | null;

  @Authorized(May.readTheBook)
  @Field(() => [SafetyFitType], { name: "fits", nullable: true, description: "One for each behaviour that it scores." })
  behaviours!: Behaviour[];
}

@ObjectType({ description: "A behaviour's weight in a safety model." })
class SafetyWeight {
  @Field(() => EventTypeEnum, { description: "The behaviour." })
  type!: EventType;

  @Field(() => Float, { description: "Only the proportions matter." })
  weight!: number;
}

@ObjectType("SafetyModel", { description: "What a safety model holds." })
export class SafetyModelType {
  @Field(() => DateScalar, { description: "It was fitted on the driving before this day." })
  asOf!: Day;

  @Field(() => Int, { description: "The days of driving that a score looks back on." })
  windowDays!: number;

  @Field(() => [SafetyWeight], { description: "Of every behaviour." })
  weights!: SafetyWeight[];

  @Field(() => [SafetySegmentType], { description: "Largest first." })
  segments!: Segment[];
}

@ObjectType("SafetyBehaviourDrift", { description: "How one behaviour of a segment stands against its curve." })
class BehaviourDriftType implements BehaviourDrift {
  @Field(() => SafetySegmentType, { description: "As it was at training." })
  segment!: Segment;

  @Field(() => EventTypeEnum, { description: "The behaviour." })
  type!: EventType;

  @Field(() => Int, { description: "Those who are watched for it now." })
  drivers!: number;

  @Field(() => Float, { nullable: true, description: "Kolmogorov-Smirnov. Null if no driver is left." })
  distance!: number | null;

  @Field(() => Float, {
    nullable: true,
    description: "The last 30 days' events a km over those at training. Null with too little driving to tell.",
  })
  recentRatio!: number | null;

  @Field(() => Boolean, { description: "The curve would no longer pass, or the ratio is beyond 1.5 either way." })
  hasDrifted!: boolean;
}

@ObjectType("SafetyDrift", { description: "The book on one day, against a safety model's curves." })
export class SafetyDriftType implements SafetyDrift {
  @Field(() => DateScalar, { description: "Only trips that started before this day count." })
  asOf!: Day;

  @Field(() => [BehaviourDriftType], { description: "Of every segment that gives a score." })
  behaviours!: BehaviourDrift[];
}
