import { Arg, Args, Authorized, Ctx, FieldResolver, Resolver, Root } from "type-graphql";
import { z } from "zod";
import { isPlainName } from "../../common/text.js";
import { countTrips, listTrips, type TripPlace } from "../../telemetry/list-trips.js";
import type { Trip, TripStatus } from "../../telemetry/trip.js";
import { May } from "../auth/roles.js";
import type { Context } from "../context.js";
import { PageArgs, paginate } from "../types/pagination.js";
import { presentTrip, TripConnection, TripStatusEnum } from "../types/trip.js";
import { VehicleType } from "../types/vehicle.js";
import type { VehicleView } from "../vehicle-view.js";

const BY_START = {
  place: z.object({
    startedAt: z.int().min(0).max(1e14),
    fromPoints: z.boolean(),
    tripId: z.string().refine(isPlainName),
  }),
  placeOf: ({ startedAt, fromPoints, tripId }: Trip): TripPlace => ({ startedAt, fromPoints, tripId }),
};

@Resolver(() => VehicleType)
export class TripResolver {
  @Authorized(May.readTripsAndClaims)
  @FieldResolver(() => TripConnection, { nullable: true, description: "Newest first. By default, those that count." })
  async trips(
    @Root() vehicle: VehicleView,
    @Args(() => PageArgs) page: PageArgs,
    @Arg("statuses", () => [TripStatusEnum], { defaultValue: ["counted"] }) statuses: TripStatus[],
    @Ctx() { loaders, store }: Context,
  ): Promise<Omit<TripConnection, "totalCount">> {
    const filter = loaders.tripFilter(vehicle, statuses);
    const { nodes, pageInfo } = await paginate(page, BY_START, (count, after) =>
      listTrips(store, filter, count, after),
    );
    return {
      nodes: nodes.map((trip) => presentTrip(vehicle, trip)),
      pageInfo,
      count: () => countTrips(store, filter),
    };
  }
}
