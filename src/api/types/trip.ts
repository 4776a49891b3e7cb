import { Authorized, Field, Float, ID, Int, ObjectType } from "type-graphql";
import type { Trip } from "../../telemetry/trip.js";
import { May } from "../auth/roles.js";
import type { VehicleView } from "../vehicle-view.js";
import { enumOf, RoadTypeEnum } from "./enums.js";
import { pageOf } from "./pagination.js";
import { DateTimeScalar } from "./scalars.js";

export const TripStatusEnum = enumOf(
  "TripStatus",
  ["counted", "overlapped", "excluded", "withdrawn"],
  "Only a COUNTED trip is priced. The others overlap one that is, fall in a granted exclusion, or were taken back.",
);

@ObjectType({ description: "A place, in degrees." })
export class Position {
  @Field(() => Float, { description: "North of the equator." })
  latitude!: number;

  @Field(() => Float, { description: "East of Greenwich." })
  longitude!: number;
}

@ObjectType("Trip", { description: "One drive, as it was reported or as it was cut from GPS points." })
export class TripType {
  vehicle!: VehicleView;
  stored!: Trip;

  @Field(() => ID, { description: "Unique among all vehicles' trips." })
  id!: string;

  @Field(() => ID, { nullable: true, description: "The id that it was reported with." })
  tripId!: string | null;

  @Field(() => DateTimeScalar, { description: "When it began." })
  startedAt!: Date;

  @Field(() => DateTimeScalar, { description: "When it ended." })
  endedAt!: Date;

  @Field(() => Float, { description: "For one from points, along the road, and off the map along straight lines." })
  distanceKm!: number;

  @Field(() => RoadTypeEnum, { description: "The road that it mostly took." })
  roadType!: string;

  @Field(() => Float, { nullable: true, description: "The mean of the device's speed readings." })
  avgInstantSpeedKmh!: number | null;

  @Field(() => Float, { nullable: true, description: "The limit on that road." })
  speedLimitKmh!: number | null;

  @Field(() => Float, {
    nullable: true,
    description: "How often it went 10 km/h or more over the limit. Null if no limit is known.",
  })
  speedingCount!: number | null;

  @Field(() => TripStatusEnum, { description: "Whether it is priced." })
  status!: string;

  @Field(() => Boolean, { description: "Whether it was cut from GPS points." })
  fromPoints!: boolean;

  @Authorized(May.readPositions)
  @Field(() => Position, { nullable: true, description: "Where it began." })
  start!: Position | null;

  @Authorized(May.readPositions)
  @Field(() => Position, { nullable: true, description: "Where it ended." })
  end!: Position | null;
}

@ObjectType({ description: "A page of trips." })
export class TripConnection extends pageOf(TripType) {
  count!: () => Promise<number>;

  @Field(() => Int, { description: "On all pages together." })
  totalCount(): Promise<number> {
    return this.count();
  }
}

export function presentTrip(vehicle: VehicleView, trip: Trip): TripType {
  const position = (latitude: number | null, longitude: number | null): Position | null =>
    latitude === null || longitude === null ? null : { latitude, longitude };
  return {
    vehicle,
    stored: trip,
    ...trip,
    id: Buffer.from(JSON.stringify([vehicle.id, trip.tripId || trip.startedAt, +trip.fromPoints])).toString(
      "base64url",
    ),
    tripId: trip.tripId || null,
    startedAt: new Date(trip.startedAt),
    endedAt: new Date(trip.endedAt),
    start: position(trip.startLatitude, trip.startLongitude),
    end: position(trip.endLatitude, trip.endLongitude),
  };
}
