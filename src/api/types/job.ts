import { ArgsType, Field, Float, ID, Int, ObjectType } from "type-graphql";
import type { Day } from "../../common/calendar.js";
import { JOB_KINDS, JOB_STATES, VEHICLES_PER_PART, type JobKind, type JobState } from "../../jobs/job.js";
import type { Labels, Recipe } from "../../risk/card.js";
import { enumOf, LabelsEnum, RecipeEnum } from "./enums.js";
import { PageArgs } from "./pagination.js";
import { DateScalar, DateTimeScalar } from "./scalars.js";

const KindEnum = enumOf("JobKind", JOB_KINDS, "What a job does.");
const StateEnum = enumOf("JobState", JOB_STATES, "A job goes back to QUEUED while it waits to be tried again.");

@ObjectType("JobProgress", { description: "How far a job has come. Each stage counts from zero." })
class JobProgressType {
  @Field(() => String, { nullable: true, description: "What it is doing, for a person." })
  stage!: string | null;

  @Field(() => Float, { description: "How much is done: vehicles, for rescoring and rebuilding." })
  done!: number;

  @Field(() => Float, { description: "Out of how much; 0 until that is known." })
  total!: number;
}

@ObjectType("Job", { description: "Long work, which workers do." })
export class JobType {
  @Field(() => ID, { description: "Ours." })
  id!: number;

  @Field(() => KindEnum, { description: "What it does." })
  kind!: JobKind;

  @Field(() => StateEnum, { description: "Where it stands." })
  state!: JobState;

  @Field(() => String, { description: "The token's subject, the user who ran the command, or `schedule`." })
  requestedBy!: string;

  @Field(() => DateTimeScalar, { description: "When it was queued." })
  createdAt!: Date;

  @Field(() => DateTimeScalar, { nullable: true, description: "When a worker first took it up." })
  startedAt!: Date | null;

  @Field(() => DateTimeScalar, { nullable: true, description: "When it succeeded, failed or was cancelled." })
  finishedAt!: Date | null;

  @Field(() => JobProgressType, { description: "Summed over its parts." })
  progress!: object;

  @Field(() => Int, { description: "How many pieces it has for workers to share." })
  parts!: number;

  @Field(() => Int, { description: "The most that any part has had." })
  attempts!: number;

  @Field(() => String, { nullable: true, description: "Why it failed, if it did." })
  error!: string | null;
}

@ArgsType()
export class JobsArgs extends PageArgs {
  @Field(() => KindEnum, { nullable: true, description: "Only jobs of this kind." })
  kind?: JobKind | null;

  @Field(() => StateEnum, { nullable: true, description: "Only jobs in this state." })
  state?: JobState | null;
}

@ArgsType()
export class TrainingArgs {
  @Field(() => DateScalar, { nullable: true, description: "By default, the day after the newest trip." })
  asOf?: Day;

  @Field(() => RecipeEnum, { nullable: true, description: "PRICING by default." })
  recipe?: Recipe;

  @Field(() => LabelsEnum, { nullable: true, description: "FORWARD by default." })
  labels?: Labels;

  @Field(() => [String], { nullable: true, description: "The only features to learn from; `*` stands for any text." })
  onlyFeatures?: string[];

  @Field(() => [String], { nullable: true, description: "Features to leave out, with their statistics." })
  ignoredFeatures?: string[];

  @Field(() => Int, { nullable: true, description: "The same seed gives the same model; 1 by default." })
  seed?: number;

  @Field(() => Int, { nullable: true, description: "It does not change the model. By default, the worker's cores." })
  threads?: number;

  @Field(() => Boolean, { nullable: true, description: "Put it in use. An unfit one is stored, and fails the job." })
  promote?: boolean;
}

@ArgsType()
export class SplitArgs {
  @Field(() => Int, {
    nullable: true,
    description: `How many a worker takes at a time; ${VEHICLES_PER_PART} by default.`,
  })
  vehiclesPerPart?: number;
}

@ArgsType()
export class RescoringArgs extends SplitArgs {
  @Field(() => DateScalar, { nullable: true, description: "By default, today in each vehicle's zone." })
  asOf?: Day;
}

@ArgsType()
export class MonitoringArgs {
  @Field(() => DateScalar, { nullable: true, description: "By default, today in UTC." })
  asOf?: Day;
}
