import { Arg, Args, Authorized, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from "type-graphql";
import { formatDay, utcDayOf, type Day } from "../../common/calendar.js";
import {
  activatePlan,
  PLAN_STATUSES,
  rollBackPlan,
  statusIn,
  type PlanStatus,
} from "../../pricing/plans/activate-plan.js";
import { draftPlan } from "../../pricing/plans/draft-plan.js";
import { findPlan, listPlans, type Plan } from "../../pricing/plans/plan-table.js";
import { Schedule } from "../../pricing/schedule.js";
import { tryPlan, type Trial } from "../../report/trial/try-plan.js";
import { May } from "../auth/roles.js";
import type { Context } from "../context.js";
import { WHOLE_BOOK } from "../limits/cost.js";
import { oneAtATime } from "../one-at-a-time.js";
import { enumOf } from "../types/enums.js";
import { NEWEST_FIRST } from "../types/newest-first.js";
import { PageArgs, paginate, type Page } from "../types/pagination.js";
import { DraftPlanInput, PlanConnection, PlanType } from "../types/plan.js";
import { DateScalar } from "../types/scalars.js";
import { PlanTrial } from "../types/trial.js";

const StatusEnum = enumOf("PlanStatus", PLAN_STATUSES, "INACTIVE is a draft, or a plan that was rolled back.");
const PLAN_ID = { description: "The plan's." };

@Resolver(() => PlanType)
class PlanResolver {
  @Authorized(May.readTheBook)
  @Query(() => PlanConnection, { description: "Newest first." })
  plans(@Args(() => PageArgs) page: PageArgs, @Ctx() { store }: Context): Promise<Page<Plan>> {
    return paginate<Plan, number>(page, NEWEST_FIRST, (count, before) => listPlans(store, count, before));
  }

  @Authorized(May.readTheBook)
  @Query(() => PlanType, { nullable: true, description: "Null if there is none with this id." })
  plan(@Arg("id", () => ID, PLAN_ID) id: string, @Ctx() { store }: Context): Promise<Plan | null> {
    return findPlan(store, id);
  }

  @Authorized(May.readTheBook)
  @Query(() => PlanType, { description: "The active plan that started last by a day." })
  async planInForce(
    @Arg("on", () => DateScalar, { nullable: true, description: "By default, today in UTC." }) on: Day | null,
    @Ctx() { loaders }: Context,
  ): Promise<Plan> {
    return (await loaders.pricer()).schedule.recordOn(on ?? utcDayOf(Date.now())).plan;
  }

  @Authorized(May.readTheBook)
  @Query(() => PlanTrial, {
    complexity: WHOLE_BOOK,
    description: "Prices the whole book and its past, which takes minutes for a large one.",
  })
  tryPlan(@Arg("id", () => ID, PLAN_ID) id: string, @Ctx() { store }: Context): Promise<Trial> {
    return oneAtATime(store, (store) => tryPlan(store, id));
  }

  @Authorized(May.readTheBook)
  @Mutation(() => PlanType, { description: "Stores a plan, which changes no price until it is activated." })
  draftPlan(
    @Arg("input", () => DraftPlanInput) input: DraftPlanInput,
    @Ctx() { store, viewer }: Context,
  ): Promise<Plan> {
    return draftPlan(
      store,
      { ...input, startsOn: input.startsOn == null ? null : formatDay(input.startsOn) },
      viewer.name,
    );
  }

  @Authorized(May.operate)
  @Mutation(() => PlanType, {
    complexity: WHOLE_BOOK,
    description: "Balances a plan over the book, and prices by it from its first day.",
  })
  activatePlan(@Arg("id", () => ID, PLAN_ID) id: string, @Ctx() { store, viewer }: Context): Promise<Plan> {
    return oneAtATime(store, (store) => activatePlan(store, id, viewer.name));
  }

  @Authorized(May.operate)
  @Mutation(() => PlanType, { description: "Undoes the last activation, and gives its plan." })
  rollBackPlan(@Ctx() { store, viewer }: Context): Promise<Plan> {
    return rollBackPlan(store, viewer.name);
  }

  // Not the request's schedule, which is from before the request's own mutations.
  @FieldResolver(() => StatusEnum, { description: "Today, in UTC." })
  async status(@Root() plan: Plan, @Ctx() { store }: Context): Promise<PlanStatus> {
    return statusIn(await Schedule.load(store), plan);
  }
}

export const plansResolvers = [PlanResolver] as const;
