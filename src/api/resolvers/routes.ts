import DataLoader from "dataloader";
import { Arg, Authorized, Ctx, FieldResolver, Float, Resolver, Root } from "type-graphql";
import { UserError } from "../../common/errors.js";
import type { Store } from "../../store/store.js";
import { thinned, trackOf } from "../../telemetry/points/tracks.js";
import { legsOf } from "../../telemetry/trip.js";
import { May } from "../auth/roles.js";
import type { Context } from "../context.js";
import { LegType, TripQualityType } from "../types/route.js";
import { Position, TripType } from "../types/trip.js";
import { visibleSpan } from "../vehicle-view.js";

const FINEST_TOLERANCE_M = 1;

/** One trip at a time, so that a page of paths takes neither all the connections nor much memory. */
function pathLoader(store: Store): DataLoader<[TripType, number], Position[] | null> {
  return new DataLoader(async (requests) => {
    const paths: (Position[] | null)[] = [];
    for (const [{ vehicle, stored }, toleranceM] of requests) {
      const { to } = visibleSpan(vehicle);
      const track = await trackOf(store, vehicle.key, { ...stored, endedAt: Math.min(stored.endedAt, to) });
      paths.push(track && thinned(track, toleranceM));
    }
    return paths;
  });
}

@Resolver(() => TripType)
class RouteResolver {
  @FieldResolver(() => [LegType], {
    description: "In order. A trip that was reported as a summary is its own single leg.",
  })
  legs(@Root() { stored }: TripType): LegType[] {
    return legsOf(stored).map((leg) => ({
      ...leg,
      startedAt: new Date(leg.startedAt),
      endedAt: new Date(leg.endedAt),
    }));
  }

  @FieldResolver(() => TripQualityType, { nullable: true, description: "Null for a summary." })
  quality(@Root() { stored }: TripType): TripQualityType | null {
    return stored.details?.quality ?? null;
  }

  @Authorized(May.readPositions)
  @FieldResolver(() => [Position], {
    nullable: true,
    description: "Its cleaned points, thinned for drawing. Null for a summary, and once the points have been dropped.",
  })
  path(
    @Root() trip: TripType,
    @Arg("toleranceMetres", () => Float, { defaultValue: 10, description: "How far the line may stray; at least 1." })
    toleranceM: number,
    @Ctx() { loaders }: Context,
  ): Promise<Position[] | null> {
    if (toleranceM < FINEST_TOLERANCE_M) throw new UserError(`toleranceMetres must be at least ${FINEST_TOLERANCE_M}.`);
    return loaders.once(pathLoader).load([trip, toleranceM]);
  }
}

export const routesResolvers = [RouteResolver] as const;
