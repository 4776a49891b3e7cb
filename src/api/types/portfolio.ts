import { ArgsType, Field, Float, ID, Int, ObjectType } from "type-graphql";
import type { Day } from "../../common/calendar.js";
import { ProblemCode } from "../../common/problem.js";
import type { Freshness } from "../../workflows/portfolio/freshness.js";
import { ORDERS, UNSCORED, type Entry, type Listing, type Order } from "../../workflows/portfolio/list-entries.js";
import type { Step, Totals } from "../../workflows/portfolio/spread.js";
import { enumOf } from "./enums.js";
import { ScoreStatusCount } from "./job-outcome.js";
import { PageArgs, pageOf } from "./pagination.js";
import { DateScalar, DateTimeScalar, DecimalScalar } from "./scalars.js";

const { NO_MODEL, INSUFFICIENT_DATA, STALE_DATA, NOT_ENROLLED, SEGMENT_NOT_SCORED } = ProblemCode;
const StatusEnum = enumOf(
  "PortfolioStatus",
  ["RATED", NO_MODEL, INSUFFICIENT_DATA, STALE_DATA, NOT_ENROLLED, SEGMENT_NOT_SCORED, UNSCORED],
  "RATED, or why not. An UNSCORED vehicle was added after the last rescoring.",
);
const OrderEnum = enumOf("PortfolioOrder", ORDERS, "What to sort by. Vehicles that lack the figure come last.");

@ObjectType("Portfolio", {
  description: "The book as it was last scored, which workers do daily and after prices change. See `freshness`.",
})
export class PortfolioType {}

@ObjectType("PortfolioFreshness", { description: "How far the portfolio's figures can be trusted to be today's." })
export class FreshnessType implements Freshness {
  @Field(() => Boolean, { description: "`unscored`, `withOldPrices` and `ofAnotherDay` are all 0." })
  isCurrent!: boolean;

  @Field(() => DateTimeScalar, { nullable: true, description: "When the oldest score was made. Null with none." })
  scoredAt!: Date | null;

  @Field(() => DateScalar, { nullable: true, description: "The earliest day that a score is for. Null with none." })
  asOf!: Day | null;

  @Field(() => Int, { description: "Vehicles that are in the figures." })
  scored!: number;

  @Field(() => Int, { description: "Vehicles that are not." })
  unscored!: number;

  @Field(() => Int, { description: "Those scored with a model, plan or balance that is no longer in use." })
  withOldPrices!: number;

  @Field(() => Int, { description: "Those scored for a day that is more than one from today in UTC." })
  ofAnotherDay!: number;

  @Field(() => Int, { description: "Those whose records have changed since, as most do in the course of a day." })
  withNewData!: number;
}

@ObjectType({ description: "A rescoring that is queued or running." })
export class RescoringProgress {
  @Field(() => Int, { description: "The vehicles scored so far." })
  done!: number;

  @Field(() => Int, { description: "Out of how many." })
  total!: number;
}

@ObjectType("PortfolioTotals", { description: "Sums over the scored vehicles." })
export class TotalsType implements Totals {
  @Field(() => [ScoreStatusCount], { description: "Each status that occurs, the most common first." })
  statuses!: ScoreStatusCount[];

  @Field(() => Float, { nullable: true, description: "Of the rated vehicles. Null with none." })
  meanProbability!: number | null;

  @Field(() => DecimalScalar, { description: "Of the enrolled vehicles that have one." })
  basePremium!: string;

  @Field(() => DecimalScalar, { description: "Of the same vehicles, before any cap at renewal." })
  premium!: string;
}

@ObjectType("SpreadStep", { description: "One bar of a histogram." })
export class StepType implements Step {
  @Field(() => Float, { description: "Its lower end." })
  from!: number;

  @Field(() => Float, { description: "Its upper end, which is not in it." })
  to!: number;

  @Field(() => Int, { description: "How many are in it." })
  vehicles!: number;
}

@ObjectType("PortfolioEntry", { description: "A vehicle as it was last scored. `Query.vehicle` has it as it is now." })
class EntryType implements Omit<Entry, "key"> {
  @Field(() => ID, { description: "The vehicle's." })
  id!: string;

  @Field(() => String, { nullable: true, description: "Such as car or van." })
  vehicleType!: string | null;

  @Field(() => StatusEnum, { description: "By the promoted model." })
  status!: string;

  @Field(() => Float, { nullable: true, description: "Of a claim in a year, by that model. Null unless it is rated." })
  probability!: number | null;

  @Field(() => DecimalScalar, { nullable: true, description: "By the plan in force. Null unless it is enrolled." })
  factor!: string | null;

  @Field(() => DecimalScalar, { nullable: true, description: "Null without a factor and a base premium." })
  premium!: string | null;

  @Field(() => DateScalar, { nullable: true, description: "The day that it was scored for." })
  asOf!: Day | null;

  @Field(() => Boolean, { description: "It counts in the freshness's `withOldPrices` or `ofAnotherDay`." })
  isStale!: boolean;
}

@ObjectType({ description: "A page of the portfolio." })
export class PortfolioEntryConnection extends pageOf(EntryType) {}

@ArgsType()
export class ListingArgs extends PageArgs implements Listing {
  @Field(() => String, { nullable: true, description: "Part of an id, in any letter case, or a policyholder's id." })
  search?: string | null;

  @Field(() => StatusEnum, { nullable: true, description: "Only vehicles with this status." })
  status?: string | null;

  @Field(() => OrderEnum, { defaultValue: "id", description: "The first key of the order." })
  orderBy!: Order;

  @Field(() => Boolean, { defaultValue: false, description: "Highest first." })
  descending!: boolean;
}
