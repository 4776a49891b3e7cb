import { Arg, Authorized, Ctx, FieldResolver, Query, Resolver, Root } from "type-graphql";
import type { Day } from "../../common/calendar.js";
import type { Problem } from "../../common/problem.js";
import { Zone } from "../../common/zone.js";
import { ATTRIBUTES } from "../../ratings/attributes/catalogue.js";
import { Allowance } from "../../ratings/driven/allowance.js";
import { checkDays, starExposure, type StarExposure } from "../../ratings/driven/star-exposure.js";
import { storedRankings } from "../../ratings/stored-rankings.js";
import { currentRoadsModel } from "../../ratings/roads-model.js";
import type { RoadUser } from "../../ratings/segments/segment.js";
import { May } from "../auth/roles.js";
import type { Context } from "../context.js";
import { RoadRankingsResult, StarExposureResult, type RoadRankings } from "../types/road-ratings.js";
import { RoadAttribute, RoadUserEnum } from "../types/road-segments.js";
import { DateScalar } from "../types/scalars.js";
import { VehicleType } from "../types/vehicle.js";
import { overlapOf, type VehicleView } from "../vehicle-view.js";
import { SegmentResolver } from "./road-segments.js";

const USUAL_DAYS = 30;

const newAllowance = (): Allowance => new Allowance();

@Resolver(() => VehicleType)
class RatingsResolver {
  @Authorized(May.readTheBook)
  @Query(() => [RoadAttribute], { description: "What a road segment can be coded with." })
  roadAttributes(): RoadAttribute[] {
    return ATTRIBUTES.map(({ name, heading, values }) => {
      return { name, heading, values: Object.entries(values ?? {}).map(([code, name]) => ({ code: +code, name })) };
    });
  }

  @Authorized(May.readTheBook)
  @Query(() => RoadRankingsResult, { description: "Which attributes matter most to star ratings, by five methods." })
  roadRankings(
    @Arg("version", () => String, { nullable: true, description: "Of a roads model; by default, the one in use." })
    version: string | null | undefined,
    @Ctx() { store }: Context,
  ): Promise<RoadRankings | Problem> {
    return storedRankings(store, version ?? undefined);
  }

  @Authorized(May.readVehicles)
  @FieldResolver(() => StarExposureResult, {
    nullable: true,
    description: "The share of its distance on one- and two-star roads, over 92 local days at most.",
    complexity: 500,
  })
  starExposure(
    @Root() vehicle: VehicleView,
    @Arg("from", () => DateScalar, { nullable: true, description: "The first day; by default, so that there are 30." })
    from: Day | null | undefined,
    @Arg("to", () => DateScalar, { nullable: true, description: "The last day; by default, today." })
    to: Day | null | undefined,
    @Arg("roadUser", () => RoadUserEnum, { defaultValue: "car", description: "Whose stars." }) roadUser: RoadUser,
    @Ctx() { loaders, store }: Context,
  ): Promise<StarExposure | Problem> {
    const until = (to ?? Zone.named(vehicle.timeZone).today()) + 1;
    const asked = { from: from ?? until - USUAL_DAYS, until };
    checkDays(asked);
    const question = { vehicle, roadUser, days: overlapOf(asked, vehicle.visibleDays) };
    return starExposure(store, question, () => loaders.once(currentRoadsModel), loaders.once(newAllowance));
  }
}

export const ratingsResolvers = [RatingsResolver, SegmentResolver] as const;
