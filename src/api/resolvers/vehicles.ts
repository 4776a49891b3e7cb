import { Arg, Args, Authorized, Ctx, FieldResolver, ID, Query, Resolver, Root } from "type-graphql";
import { z } from "zod";
import type { Day } from "../../common/calendar.js";
import { UserError } from "../../common/errors.js";
import { isPlainName } from "../../common/text.js";
import { May } from "../auth/roles.js";
import type { Context } from "../context.js";
import { LARGEST_PAGE, PageArgs, paginate } from "../types/pagination.js";
import { DateScalar } from "../types/scalars.js";
import { ClaimType, DailyAggregateType, VehicleConnection, VehicleType } from "../types/vehicle.js";
import type { VehicleView } from "../vehicle-view.js";

const BY_ID = { place: z.string().refine(isPlainName), placeOf: ({ id }: VehicleView) => id };

@Resolver(() => VehicleType)
export class VehicleResolver {
  @Authorized(May.readVehicles)
  @Query(() => VehicleType, { nullable: true, description: "Null for one that is unknown or not the caller's." })
  vehicle(@Arg("id", () => ID) id: string, @Ctx() { loaders }: Context): Promise<VehicleView | null> {
    return loaders.vehicle(id);
  }

  @Authorized(May.readVehicles)
  @Query(() => [VehicleType], {
    nullable: "items",
    description: "Up to 1,000 vehicles in the order asked; null for one that is unknown or not the caller's.",
  })
  vehiclesByIds(@Arg("ids", () => [ID]) ids: string[], @Ctx() { loaders }: Context): Promise<(VehicleView | null)[]> {
    if (ids.length > LARGEST_PAGE) throw new UserError(`There are ${ids.length} ids; ask for ${LARGEST_PAGE} at most.`);
    return Promise.all(ids.map((id) => loaders.vehicle(id)));
  }

  @Authorized(May.readVehicles)
  @Query(() => VehicleConnection, { description: "In the order of their ids." })
  vehicles(@Args(() => PageArgs) page: PageArgs, @Ctx() { loaders }: Context): Promise<VehicleConnection> {
    return paginate(page, BY_ID, (count, after) => loaders.vehicles(count, after));
  }

  @FieldResolver(() => [DailyAggregateType], {
    description: "Local days from `from` to `to`, both included, on which the vehicle drove.",
  })
  dailyAggregates(
    @Root() vehicle: VehicleView,
    @Arg("from", () => DateScalar) from: Day,
    @Arg("to", () => DateScalar) to: Day,
    @Ctx() { loaders }: Context,
  ): Promise<DailyAggregateType[]> {
    if (to < from) throw new UserError("to is before from; swap them.");
    return loaders.dailyAggregates(vehicle, { from, until: to + 1 });
  }

  @Authorized(May.readTripsAndClaims)
  @FieldResolver(() => [ClaimType], { nullable: true, description: "Newest first, without those that were withdrawn." })
  claims(@Root() vehicle: VehicleView, @Ctx() { loaders }: Context): Promise<ClaimType[]> {
    return loaders.claims(vehicle);
  }
}
