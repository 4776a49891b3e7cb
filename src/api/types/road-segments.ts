import { Field, Float, ID, InputType, Int, ObjectType } from "type-graphql";
import { TREATMENTS } from "../../ratings/attributes/changes.js";
import { ROAD_USERS, type RoadUser } from "../../ratings/segments/segment.js";
import { enumOf } from "./enums.js";
import { ModelType } from "./model.js";
import { pageOf } from "./pagination.js";
import { orProblem } from "./problem.js";

export const RoadUserEnum = enumOf("RoadUser", ROAD_USERS, "Whose safety a star rating is of.");

export const TreatmentEnum = enumOf(
  "RoadTreatment",
  Object.keys(TREATMENTS),
  "Common road works. Each sets one or two attributes.",
);

@ObjectType({ description: "One of the values that an attribute can have." })
export class RoadAttributeValue {
  @Field(() => Int, { description: "iRAP's code, as files have it." })
  code!: number;

  @Field(() => String, { description: "Our name for it, such as concrete_barrier." })
  name!: string;
}

@ObjectType({ description: "One of the things that iRAP's coders record about a road." })
export class RoadAttribute {
  @Field(() => String, { description: "Ours, such as median_type." })
  name!: string;

  @Field(() => String, { description: "Its column in iRAP's files." })
  heading!: string;

  @Field(() => [RoadAttributeValue], { description: "None for vehicle_flow, which is a number of vehicles a day." })
  values!: RoadAttributeValue[];
}

@ObjectType({ description: "What was recorded of one attribute on a segment." })
export class SegmentAttribute {
  @Field(() => String, { description: "The attribute's name." })
  attribute!: string;

  @Field(() => String, { description: "The value's name." })
  value!: string;

  @Field(() => Int, { description: "iRAP's code, or the vehicles a day." })
  code!: number;
}

@ObjectType("RoadSegment", { description: "A stretch of road, usually of 100 m, as it was surveyed." })
export class SegmentType {
  @Field(() => ID, { description: "Its file's segment_id, or else a digest of its place." })
  id!: string;

  @Field(() => String, { description: "The road's name." })
  road!: string;

  @Field(() => String, { nullable: true, description: "The part of the road." })
  section!: string | null;

  @Field(() => Float, { nullable: true, description: "How far along its section it lies." })
  distanceKm!: number | null;

  @Field(() => Boolean, { description: "It was made up, and is no real road." })
  simulated!: boolean;
}

@ObjectType({ description: "A page of road segments." })
export class RoadSegmentConnection extends pageOf(SegmentType) {}

@ObjectType("StarPrediction", {
  description: "A model's estimate of a segment's stars, from 1 (the most dangerous) to 5.",
})
export class PredictionType {
  @Field(() => RoadUserEnum, { description: "Whose safety." })
  roadUser!: RoadUser;

  @Field(() => Float, { name: "stars", description: "The ensemble's estimate, not rounded." })
  ensemble!: number;

  @Field(() => Float, { description: "The random forest's own." })
  forest!: number;

  @Field(() => Float, { description: "Gradient boosting's own." })
  boosting!: number;

  @Field(() => Float, { description: "That of boosting with symmetric trees." })
  symmetric!: number;

  @Field(() => [String], {
    description: "The attributes whose value here, or absence, training never saw. Each makes the estimate less sure.",
  })
  unfamiliar!: string[];
}

@ObjectType({ description: "A segment's predicted stars." })
export class PredictedStars {
  @Field(() => ModelType, { description: "What predicted them." })
  model!: ModelType;

  @Field(() => [PredictionType], { description: "One for each road user whom the model serves." })
  predictions!: PredictionType[];
}

export const PredictedStarsResult = orProblem(
  "PredictedStarsResult",
  PredictedStars,
  "The stars, or why there are none.",
);

@InputType({ description: "An attribute, with either a `value` or a `code`. `roadAttributes` lists them." })
export class RoadAttributeInput {
  @Field(() => String, { description: "Our name, or iRAP's heading." })
  attribute!: string;

  @Field(() => String, { nullable: true, description: "A value's name, such as concrete_barrier or 60_kmh." })
  value?: string | null;

  @Field(() => Int, { nullable: true, description: "iRAP's code." })
  code?: number | null;
}

@ObjectType({ description: "An attribute that a what-if changed." })
export class RoadChange {
  @Field(() => String, { description: "Its name." })
  attribute!: string;

  @Field(() => String, { nullable: true, description: "Its value as surveyed; null if it has none." })
  from!: string | null;

  @Field(() => String, { description: "Its new value." })
  to!: string;
}

@ObjectType({ description: "What some changes do to one road user's predicted stars." })
export class StarEffect {
  @Field(() => RoadUserEnum, { description: "Whose safety." })
  roadUser!: RoadUser;

  @Field(() => PredictionType, { description: "As the segment is." })
  before!: PredictionType;

  @Field(() => PredictionType, { description: "With the changes." })
  after!: PredictionType;

  @Field(() => Float, { description: "The stars gained." })
  change!: number;
}

@ObjectType({
  description: "How the model would rate a segment if it were changed. It has learnt association, not cause.",
})
export class RoadWhatIf {
  @Field(() => ModelType, { description: "What predicted it." })
  model!: ModelType;

  @Field(() => [RoadChange], { description: "What differs from the survey; none if the segment is so already." })
  changes!: RoadChange[];

  @Field(() => [StarEffect], {
    description: "For each road user whose model has learnt from both the old values and the new.",
  })
  effects!: StarEffect[];
}

export const RoadWhatIfResult = orProblem("RoadWhatIfResult", RoadWhatIf, "The effect, or why it cannot be told.");
