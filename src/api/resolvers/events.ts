import DataLoader from "dataloader";
import { Ctx, FieldResolver, Resolver, Root } from "type-graphql";
import type { Store } from "../../store/store.js";
import type { StoredEvent } from "../../telemetry/events/event.js";
import { eventsOfTrips, type TripSpan } from "../../telemetry/events/trip-events.js";
import type { Context } from "../context.js";
import { DrivingEventType, presentEvent } from "../types/event.js";
import { TripType } from "../types/trip.js";
import { visibleSpan } from "../vehicle-view.js";

const tripEvents = (store: Store): DataLoader<TripSpan, StoredEvent[]> =>
  new DataLoader((trips) => eventsOfTrips(store, trips), { cache: false, maxBatchSize: 250 });

@Resolver(() => TripType)
class EventResolver {
  @FieldResolver(() => [DrivingEventType], {
    description: "In order, each once, whether it was reported, detected or both. They count only if the trip does.",
  })
  async events(@Root() trip: TripType, @Ctx() { loaders }: Context): Promise<DrivingEventType[]> {
    const { vehicle } = trip;
    const span = { from: +trip.startedAt, to: Math.min(+trip.endedAt, visibleSpan(vehicle).to) };
    const found = await loaders.once(tripEvents).load({ ...span, key: vehicle.key, fromPoints: trip.fromPoints });
    return found.map((event) => presentEvent(vehicle, event));
  }
}

export const eventsResolvers = [EventResolver] as const;
