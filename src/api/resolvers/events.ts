import DataLoader from "dataloader";
import { Arg, Authorized, Ctx, Field, FieldResolver, InputType, Mutation, Resolver, Root } from "type-graphql";
import { events } from "../../ingest/kinds/events.js";
import { recordList } from "../../ingest/record-list.js";
import type { Store } from "../../store/store.js";
import type { StoredEvent } from "../../telemetry/events/event.js";
import { eventsOfTrips, type TripSpan } from "../../telemetry/events/trip-events.js";
import { May } from "../auth/roles.js";
import type { Context } from "../context.js";
import { DrivingEventType, EventInput, presentEvent } from "../types/event.js";
import { TripType } from "../types/trip.js";
import { visibleSpan } from "../vehicle-view.js";
import { EnrollingInput, ImportReport, reportOf } from "./records.js";

@InputType({ description: "Devices' own events to store or correct, in any order." })
class RecordEventsInput extends EnrollingInput {
  @Field(() => [EventInput], { description: "Up to 20,000." })
  events!: EventInput[];
}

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

  @Authorized(May.write)
  @Mutation(() => ImportReport, { description: "As `telerisk import events`." })
  recordEvents(
    @Arg("input", () => RecordEventsInput) input: RecordEventsInput,
    @Ctx() { store }: Context,
  ): Promise<ImportReport> {
    return recordList(store, events, input.events, { timeZone: input.timeZone ?? undefined }).then(reportOf);
  }
}

export const eventsResolvers = [EventResolver] as const;
