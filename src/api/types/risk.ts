import { Field, Float, InputType, ObjectType, registerEnumType } from "type-graphql";
import type { Day } from "../../common/calendar.js";
import type { Adjustment } from "../../pricing/adjustment.js";
import type { Attribution } from "../../risk/attributions.js";
import { Theme, type ThemeAttribution } from "../../risk/themes.js";
import type { DrivingChange } from "../../risk/what-if.js";
import type { Slot } from "../../telemetry/days/cells.js";
import type { RoadType } from "../../telemetry/trip.js";
import { RoadTypeEnum, SlotEnum } from "./enums.js";
import { ModelType } from "./model.js";
import { PremiumAdjustment } from "./premium.js";
import { orProblem } from "./problem.js";
import { DateScalar } from "./scalars.js";

registerEnumType(Theme, { name: "Theme", description: "A side of driving that a policyholder can picture." });

@ObjectType("Attribution", { description: "What one feature adds to a risk: its exact SHAP value." })
export class AttributionType implements Attribution {
  @Field(() => String, { description: "Its name, such as `night_urban_mileage`." })
  feature!: string;

  @Field(() => String, { description: "The feature in a policyholder's words." })
  label!: string;

  @Field(() => Float, { nullable: true, description: "What the model was given; null where that is undefined." })
  value!: number | null;

  @Field(() => String, { nullable: true, description: "Of `value`, such as `km a day`." })
  unit!: string | null;

  @Field(() => Float, { description: "Above 0 if it raises the risk." })
  logOdds!: number;
}

@ObjectType("ThemeAttribution", { description: "The attributions of one theme, added up." })
export class ThemeAttributionType implements ThemeAttribution {
  @Field(() => Theme, { description: "Which." })
  theme!: Theme;

  @Field(() => String, { description: "The theme in a policyholder's words." })
  label!: string;

  @Field(() => Float, { description: "Above 0 if it raises the risk." })
  logOdds!: number;
}

@ObjectType({ description: "A vehicle's risk, from its driving before a day." })
export class RiskAssessment {
  @Field(() => DateScalar, { description: "Only what happened before this day counts." })
  asOf!: Day;

  @Field(() => Float, { description: "The calibrated probability of at least one claim in the 365 days from `asOf`." })
  probability!: number;

  @Field(() => ModelType, { description: "The model in use when it was asked for." })
  model!: ModelType;
}

export const RiskResult = orProblem("RiskResult", RiskAssessment, "A risk, or why there is none.");

@ObjectType({ description: "One day of a vehicle's history of risk." })
export class DatedRisk {
  @Field(() => DateScalar, { description: "Only what happened before this day counts." })
  asOf!: Day;

  @Field(() => RiskResult, { description: "By the model in use now." })
  risk!: object;
}

@InputType({ description: "A change to the driving in one slot, on one kind of road, both, or all of it." })
export class DrivingChangeInput implements DrivingChange {
  @Field(() => SlotEnum, { nullable: true, description: "By default, all day." })
  slot?: Slot | null;

  @Field(() => RoadTypeEnum, { nullable: true, description: "By default, every road." })
  roadType?: RoadType | null;

  @Field(() => Float, {
    defaultValue: 1,
    description: "Multiplies each day's distance, time, trips and speeding: 0 to 10.",
  })
  driving!: number;

  @Field(() => Float, { defaultValue: 1, description: "Multiplies the speeding alone: 0 to 10." })
  speeding!: number;
}

@ObjectType({ description: "What would be, had the vehicle been driven otherwise." })
export class WhatIf {
  @Field(() => RiskResult, { description: "With every feature recomputed from the changed days." })
  risk!: object;

  @Field(() => PremiumAdjustment, { description: "On the vehicle's stored base premium." })
  premiumAdjustment!: Adjustment;

  @Field(() => String, { nullable: true, description: "Says so where driving less has raised the risk." })
  note!: string | null;
}
