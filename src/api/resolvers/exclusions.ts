import {
  Arg,
  Args,
  Authorized,
  Ctx,
  Field,
  FieldResolver,
  ID,
  InputType,
  Mutation,
  ObjectType,
  Query,
  Resolver,
  Root,
} from "type-graphql";
import { z } from "zod";
import { Problem, ProblemCode } from "../../common/problem.js";
import { decideExclusion, requestExclusion, waitingExclusions, type Exclusion } from "../../telemetry/exclusions.js";
import { May } from "../auth/roles.js";
import type { Context } from "../context.js";
import { enumOf } from "../types/enums.js";
import { PageArgs, pageOf, paginate } from "../types/pagination.js";
import { orProblem } from "../types/problem.js";
import { DateTimeScalar } from "../types/scalars.js";
import { VehicleType } from "../types/vehicle.js";
import type { VehicleView } from "../vehicle-view.js";

const StatusEnum = enumOf(
  "ExclusionStatus",
  ["requested", "granted", "refused"],
  "Only a GRANTED one changes anything.",
);

@ObjectType("Exclusion", { description: '"I was not driving": the trips whose middle is in this span do not count.' })
class ExclusionType {
  @Field(() => ID, { description: "Ours." })
  id!: string;

  @Field(() => DateTimeScalar, { description: "When it begins." })
  startsAt!: Date;

  @Field(() => DateTimeScalar, { description: "When it ends." })
  endsAt!: Date;

  @Field(() => String, { nullable: true, description: "In the customer's words." })
  reason!: string | null;

  @Field(() => StatusEnum, { description: "The underwriter's decision." })
  status!: string;

  @Field(() => DateTimeScalar, { description: "When it was asked for." })
  requestedAt!: Date;

  @Field(() => DateTimeScalar, { nullable: true, description: "When it was last decided." })
  decidedAt!: Date | null;

  @Authorized(May.grantExclusions)
  @Field(() => String, { nullable: true, description: "The subject of the token that decided it." })
  decidedBy!: string | null;
}

@ObjectType({ description: "A page of exclusions." })
class ExclusionConnection extends pageOf(ExclusionType) {}

const ExclusionResult = orProblem("ExclusionResult", ExclusionType, "An exclusion, or why there is none.");

@InputType({ description: "A past span of up to 92 days, within one enrolment." })
class RequestExclusionInput {
  @Field(() => ID, { description: "The caller's own." })
  vehicleId!: string;

  @Field(() => DateTimeScalar, { description: "When it begins." })
  startsAt!: Date;

  @Field(() => DateTimeScalar, { description: "When it ends." })
  endsAt!: Date;

  @Field(() => String, { nullable: true, description: "For the underwriter; up to 1,000 characters." })
  reason?: string | null;
}

@InputType({ description: "An underwriter's decision, which may be changed later." })
class DecideExclusionInput {
  @Field(() => ID, { description: "Which." })
  exclusionId!: string;

  @Field(() => Boolean, { description: "False refuses it." })
  grant!: boolean;
}

const BY_ID = { place: z.uuid(), placeOf: ({ id }: Exclusion) => id };

@Resolver(() => ExclusionType)
export class ExclusionResolver {
  @Authorized(May.grantExclusions)
  @Query(() => ExclusionConnection, { description: "Those that wait for a decision, oldest first." })
  waitingExclusions(@Args(() => PageArgs) page: PageArgs, @Ctx() { store }: Context): Promise<ExclusionConnection> {
    return paginate(page, BY_ID, (count, after) => waitingExclusions(store, count, after));
  }

  @Authorized(May.askForExclusions)
  @Mutation(() => ExclusionResult, { description: "Asking again for the same span gives the same exclusion." })
  async requestExclusion(
    @Arg("input", () => RequestExclusionInput) { vehicleId, startsAt, endsAt, reason }: RequestExclusionInput,
    @Ctx() { loaders, store }: Context,
  ): Promise<Exclusion | Problem> {
    const vehicle = await loaders.vehicle(vehicleId);
    if (!vehicle) return new Problem(ProblemCode.NOT_FOUND, "There is no such vehicle.");
    return requestExclusion(store, vehicle, { from: +startsAt, to: +endsAt }, reason ?? null);
  }

  @Authorized(May.grantExclusions)
  @Mutation(() => ExclusionResult, { description: "The vehicle's aggregates, risk and premium follow at once." })
  decideExclusion(
    @Arg("input", () => DecideExclusionInput) input: DecideExclusionInput,
    @Ctx() { store, viewer }: Context,
  ): Promise<Exclusion | Problem> {
    return decideExclusion(store, input.exclusionId, input.grant, viewer.name);
  }

  @FieldResolver(() => VehicleType, { nullable: true, description: "Whose driving it is about." })
  async vehicle(@Root() { vehicleKey }: Exclusion, @Ctx() { loaders, store }: Context): Promise<VehicleView | null> {
    return loaders.vehicle((await store.prisma.vehicle.findUniqueOrThrow({ where: { key: vehicleKey } })).id);
  }
}

@Resolver(() => VehicleType)
export class VehicleExclusionResolver {
  @Authorized(May.readTripsAndClaims)
  @FieldResolver(() => [ExclusionType], { nullable: true, description: "Latest first." })
  exclusions(@Root() vehicle: VehicleView, @Ctx() { loaders }: Context): Promise<Exclusion[]> {
    return loaders.exclusions(vehicle);
  }
}
