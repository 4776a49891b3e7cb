import { Authorized, Field, Float, ID, InputType, ObjectType } from "type-graphql";
import { EVENT_TYPES, type EventType, type StoredEvent } from "../../telemetry/events/event.js";
import { May } from "../auth/roles.js";
import type { VehicleView } from "../vehicle-view.js";
import { enumOf } from "./enums.js";
import { DateTimeScalar } from "./scalars.js";
import { Position } from "./trip.js";

export const EventTypeEnum = enumOf("EventType", EVENT_TYPES, "A behaviour that the safety score counts.");

@ObjectType("DrivingEvent", { description: "One harsh manoeuvre, or one spell of speeding." })
export class DrivingEventType {
  @Field(() => EventTypeEnum, { description: "What happened." })
  type!: EventType;

  @Field(() => DateTimeScalar, { description: "When." })
  occurredAt!: Date;

  @Field(() => Boolean, { description: "Found in GPS points. Otherwise the device reported it." })
  detected!: boolean;

  @Field(() => Float, { nullable: true, description: "The vehicle's speed at the time." })
  speedKmh!: number | null;

  @Field(() => Float, { nullable: true, description: "The strongest acceleration of a detected manoeuvre, in g." })
  peakG?: number | null;

  @Authorized(May.readPositions)
  @Field(() => Position, { nullable: true, description: "Where, if that is known." })
  position!: Position | null;

  vehicle!: VehicleView;
}

export function presentEvent(
  vehicle: VehicleView,
  { at, latitude, longitude, ...event }: StoredEvent,
): DrivingEventType {
  const position = latitude === null || longitude === null ? null : { latitude, longitude };
  return { vehicle, occurredAt: new Date(at), position, ...event };
}

@InputType({
  description: "A row of an events file. A field that is absent keeps its stored value, and null clears it.",
})
export class EventInput {
  @Field(() => ID, { description: "The insurer's own id." })
  vehicleId!: string;

  @Field(() => DateTimeScalar, { description: "When it happened." })
  occurredAt!: Date;

  @Field(() => String, { description: "The device's own name for it, such as Harsh Turn. System events are skipped." })
  type!: string;

  @Field(() => Float, { nullable: true, description: "In degrees." })
  latitude?: number | null;

  @Field(() => Float, { nullable: true, description: "In degrees." })
  longitude?: number | null;

  @Field(() => Float, { nullable: true, description: "As the device measured it." })
  speedKmh?: number | null;
}
