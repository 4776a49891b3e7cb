import { Field, Float, ObjectType } from "type-graphql";
import type { Day } from "../../common/calendar.js";
import type { Segment } from "../../safety/card.js";
import type { Safety, SafetyModel, SafetyScore } from "../../safety/safety-model.js";
import type { BehaviourScore, Change } from "../../safety/score.js";
import type { EventType } from "../../telemetry/events/event.js";
import { EventTypeEnum } from "./event.js";
import { ModelType } from "./model.js";
import { orProblem } from "./problem.js";
import { SafetySegmentType } from "./safety-model.js";
import { DateScalar } from "./scalars.js";

@ObjectType("SafetyBehaviour", { description: "What one behaviour takes from a safety score." })
class SafetyBehaviourType implements BehaviourScore {
  @Field(() => EventTypeEnum, { description: "Which." })
  type!: EventType;

  @Field(() => String, { description: "In a policyholder's words." })
  label!: string;

  @Field(() => Float, { description: "How many counted." })
  events!: number;

  @Field(() => Float, { description: "The driving in which they could be seen." })
  distanceKm!: number;

  @Field(() => Float, { description: "Events in 100 km." })
  per100Km!: number;

  @Field(() => Float, { description: "The segment's median." })
  typicalPer100Km!: number;

  @Field(() => Float, { description: "From 0 to 100: how many in 100 of the segment do it less. Lower is safer." })
  percentile!: number;

  @Field(() => Float, { description: "A score's weights add up to 1." })
  weight!: number;

  @Field(() => Float, { description: "`weight` times `percentile`. The score is 100 less all of these." })
  pointsLost!: number;

  @Field(() => Float, { description: "Of all the points lost, from 0 to 1." })
  share!: number;
}

@ObjectType("SafetyChange", { description: "A change to one behaviour, and what it would bring." })
class SafetyChangeType implements Change {
  @Field(() => EventTypeEnum, { description: "The behaviour." })
  type!: EventType;

  @Field(() => String, { description: "What to do, in a sentence." })
  advice!: string;

  @Field(() => Float, { description: "Half of the present rate, or the segment's median if that is lower." })
  targetPer100Km!: number;

  @Field(() => Float, { description: "The points that the score would be higher by at that rate." })
  gain!: number;
}

@ObjectType("SafetyScore", { description: "A driver's events, against those of like drivers. It moves no premium." })
class SafetyScoreType implements SafetyScore {
  @Field(() => Float, { description: "0 to 100; higher is safer." })
  score!: number;

  @Field(() => DateScalar, { description: "Only trips that started before this day count." })
  asOf!: Day;

  @Field(() => Float, { description: "Driven in the model's window." })
  distanceKm!: number;

  @Field(() => [SafetyBehaviourType], { description: "Those that could be seen, the most costly first." })
  behaviours!: BehaviourScore[];

  @Field(() => SafetyChangeType, { nullable: true, description: "The one that would help most. Null if none would." })
  bestChange!: Change | null;

  @Field(() => SafetySegmentType, { description: "Whom the driver is compared with." })
  segment!: Segment;

  @Field(() => ModelType, { description: "The model that scored it." })
  model!: SafetyModel;
}

export const SafetyScoreResult = orProblem(
  "SafetyScoreResult",
  SafetyScoreType,
  "A safety score, or why there is none.",
);

@ObjectType({ description: "A safety score on one day." })
export class DatedSafetyScore {
  @Field(() => DateScalar, { description: "Only trips that started before this day count." })
  asOf!: Day;

  @Field(() => SafetyScoreResult, { description: "By the model in use now." })
  safetyScore!: Safety;
}
