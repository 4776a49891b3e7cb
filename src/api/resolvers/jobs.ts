import {
  Arg,
  Args,
  Authorized,
  Ctx,
  FieldResolver,
  ID,
  Mutation,
  ObjectType,
  Query,
  Resolver,
  Root,
} from "type-graphql";
import type { Problem } from "../../common/problem.js";
import { cancelJob } from "../../jobs/end-job.js";
import { findJob, listJobs } from "../../jobs/find-jobs.js";
import type { Job } from "../../jobs/job.js";
import { startJob } from "../../jobs/start-job.js";
import { May } from "../auth/roles.js";
import type { Context } from "../context.js";
import { JobOutcome, outcomeOf } from "../types/job-outcome.js";
import { JobsArgs, JobType, MonitoringArgs, RescoringArgs, SplitArgs, TrainingArgs } from "../types/job.js";
import { NEWEST_FIRST } from "../types/newest-first.js";
import { pageOf, paginate, type Page } from "../types/pagination.js";
import { orProblem } from "../types/problem.js";

@ObjectType({ description: "A page of jobs." })
class JobConnection extends pageOf(JobType) {}

const CancelJobResult = orProblem(
  "CancelJobResult",
  JobType,
  "The cancelled job, or NOT_FOUND, or CONFLICT if it was over.",
);
const JOB_ID = { description: "The job's." };

@Resolver(() => JobType)
export class JobResolver {
  @Authorized(May.operate)
  @Query(() => JobType, { nullable: true, description: "Null if there is none with this id." })
  job(@Arg("id", () => ID, JOB_ID) id: string, @Ctx() { store }: Context): Promise<Job | null> {
    return findJob(store, id);
  }

  @Authorized(May.operate)
  @Query(() => JobConnection, { description: "Newest first." })
  jobs(@Args(() => JobsArgs) args: JobsArgs, @Ctx() { store }: Context): Promise<Page<Job>> {
    return paginate<Job, number>(args, NEWEST_FIRST, (count, before) => listJobs(store, count, { ...args, before }));
  }

  @Authorized(May.operate)
  @Mutation(() => JobType, { description: "Queues the training of a risk model." })
  startTraining(@Args(() => TrainingArgs) options: TrainingArgs, @Ctx() { store, viewer }: Context): Promise<Job> {
    return startJob(store, "training", options, viewer.name);
  }

  @Authorized(May.operate)
  @Mutation(() => JobType, {
    description: "Queues the scoring of every vehicle, for analysts, by the model now in use.",
  })
  startRescoring(@Args(() => RescoringArgs) options: RescoringArgs, @Ctx() { store, viewer }: Context): Promise<Job> {
    return startJob(store, "rescoring", options, viewer.name);
  }

  @Authorized(May.operate)
  @Mutation(() => JobType, { description: "Queues the repair of every daily aggregate that differs from its trips." })
  startRebuilding(@Args(() => SplitArgs) options: SplitArgs, @Ctx() { store, viewer }: Context): Promise<Job> {
    return startJob(store, "rebuilding", options, viewer.name);
  }

  @Authorized(May.operate)
  @Mutation(() => JobType, { description: "Queues a report on the model in use. One is also made daily." })
  startMonitoring(
    @Args(() => MonitoringArgs) options: MonitoringArgs,
    @Ctx() { store, viewer }: Context,
  ): Promise<Job> {
    return startJob(store, "monitoring", options, viewer.name);
  }

  @Authorized(May.operate)
  @Mutation(() => CancelJobResult, { description: "Stops a job. What it has written stays, and it writes no more." })
  cancelJob(@Arg("id", () => ID, JOB_ID) id: string, @Ctx() { store }: Context): Promise<Job | Problem> {
    return cancelJob(store, id);
  }

  @FieldResolver(() => JobOutcome, { nullable: true, description: "Null unless it has succeeded." })
  result(@Root() job: Job, @Ctx() { store }: Context): Promise<object | null> {
    return outcomeOf(store, job);
  }
}
