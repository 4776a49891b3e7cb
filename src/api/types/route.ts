import { Field, Float, Int, ObjectType } from "type-graphql";
import { QUALITY_GRADES } from "../../telemetry/points/quality.js";
import { enumOf, RoadTypeEnum } from "./enums.js";
import { DateTimeScalar } from "./scalars.js";

const GradeEnum = enumOf(
  "QualityGrade",
  QUALITY_GRADES,
  "GOOD points are dense, steady and whole. FAIR ones give a sound distance and roads. With POOR ones, those are estimates.",
);

@ObjectType("Leg", { description: "A part of a trip on one kind of road." })
export class LegType {
  @Field(() => RoadTypeEnum, { description: "UNKNOWN off the map." })
  roadType!: string;

  @Field(() => DateTimeScalar, { description: "When it began. Between sparse points, an estimate." })
  startedAt!: Date;

  @Field(() => DateTimeScalar, { description: "When it ended." })
  endedAt!: Date;

  @Field(() => Float, { description: "Along the road, where that is known." })
  distanceKm!: number;

  @Field(() => Float, { nullable: true, description: "The mean of the device's speed readings." })
  avgInstantSpeedKmh!: number | null;

  @Field(() => Float, {
    nullable: true,
    description: "The mean by distance. Null unless the map states nearly all of it.",
  })
  speedLimitKmh!: number | null;

  @Field(() => Float, {
    nullable: true,
    description: "Spells of 10 km/h or more over a stated limit. Null if none is stated.",
  })
  speedingCount!: number | null;
}

@ObjectType("TripQuality", { description: "How good a trip's points were." })
export class TripQualityType {
  @Field(() => GradeEnum, { description: "The figures below, in a word." })
  grade!: string;

  @Field(() => Int, { description: "How many were used." })
  points!: number;

  @Field(() => Int, { description: "How many were not believed." })
  droppedPoints!: number;

  @Field(() => Float, { description: "The median time from one to the next." })
  intervalSeconds!: number;

  @Field(() => Float, { description: "The longest time from one to the next." })
  longestGapSeconds!: number;

  @Field(() => Float, { description: "Driven while the device missed reports, as in a tunnel." })
  gapKm!: number;

  @Field(() => Float, {
    nullable: true,
    description: "The fixes' standard deviation. Null if they are too sparse to tell.",
  })
  scatterMetres!: number | null;

  @Field(() => Float, { description: "The distance that lies on the map's roads." })
  matchedKm!: number;

  @Field(() => Float, { description: "On a ferry or a car train, and no part of the trip's distance." })
  carriedKm!: number;
}
