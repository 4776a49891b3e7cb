import { Field, Float, Int, ObjectType } from "type-graphql";
import { RANKING_METHODS, type RankingMethod } from "../../ratings/card.js";
import type { RoadUser } from "../../ratings/segments/segment.js";
import { enumOf } from "./enums.js";
import { ModelType } from "./model.js";
import { orProblem } from "./problem.js";
import { RoadUserEnum } from "./road-segments.js";

const MethodEnum = enumOf("RankingMethod", RANKING_METHODS, "Two statistics, and the three regressors' importances.");

@ObjectType({ description: "An attribute's place in a ranking." })
export class AttributePoints {
  @Field(() => String, { description: "Its name." })
  attribute!: string;

  @Field(() => Int, {
    description: "A method gives its first 30 points and its thirtieth 1; other rankings add those up.",
  })
  points!: number;
}

@ObjectType({ description: "An attribute's place in one method's ranking." })
export class AttributeScore extends AttributePoints {
  @Field(() => Float, {
    description: "The statistic's mean over the attribute's values, or its share of a regressor's fall in error.",
  })
  score!: number;
}

@ObjectType({ description: "The attributes as one method ranks them." })
export class MethodRanking {
  @Field(() => MethodEnum, { description: "How they were scored." })
  method!: RankingMethod;

  @Field(() => [AttributeScore], { description: "From the highest score." })
  attributes!: AttributeScore[];
}

@ObjectType({ description: "What matters to one road user's stars." })
export class RoadUserRanking {
  @Field(() => RoadUserEnum, { description: "Whose stars." })
  roadUser!: RoadUser;

  @Field(() => [AttributePoints], { description: "Points over the five methods, from the most." })
  attributes!: AttributePoints[];

  @Field(() => [MethodRanking], { description: "The five rankings." })
  methods!: MethodRanking[];

  @Field(() => Float, { description: "The ensemble's root mean square error on held-out segments, in stars." })
  heldOutError!: number;

  @Field(() => Boolean, { description: "Whether that is low enough to be served. If not, the ranking may be noise." })
  isFit!: boolean;
}

@ObjectType({ description: "Which attributes matter most to star ratings." })
export class RoadRankings {
  @Field(() => ModelType, { description: "The model that they were made with." })
  model!: ModelType;

  @Field(() => [AttributePoints], { description: "Points over all road users, from the most." })
  overall!: AttributePoints[];

  @Field(() => [RoadUserRanking], { description: "For each road user who had stars to learn from." })
  users!: RoadUserRanking[];
}

export const RoadRankingsResult = orProblem("RoadRankingsResult", RoadRankings, "The rankings, or why there are none.");

@ObjectType({ description: "The distance driven on roads with one rating." })
export class StarDistance {
  @Field(() => Int, { description: "From 1, the most dangerous, to 5." })
  stars!: number;

  @Field(() => Float, { description: "How far." })
  distanceKm!: number;
}

@ObjectType({ description: "How safe the roads are that a vehicle drove on." })
export class StarExposure {
  @Field(() => Float, { description: "The share of `ratedKm` that was on one- and two-star roads." })
  lowStarShare!: number;

  @Field(() => Float, {
    description: "Of the trips from GPS points that count, start on these days, and still have their points.",
  })
  distanceKm!: number;

  @Field(() => Float, { description: "The distance that their points place on segments with stars." })
  ratedKm!: number;

  @Field(() => Float, { description: "The part of `ratedKm` whose stars were predicted, and not surveyed." })
  predictedKm!: number;

  @Field(() => [StarDistance], { description: "`ratedKm`, by stars." })
  byStars!: StarDistance[];

  @Field(() => Boolean, { description: "Some of the stars rest on simulated data." })
  simulated!: boolean;
}

export const StarExposureResult = orProblem("StarExposureResult", StarExposure, "The shares, or why there are none.");
