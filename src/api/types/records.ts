// The inputs of the mutations that write records: a field for each column of the kind's file.
import { Field, Float, ID, InputType } from "type-graphql";
import type { Day } from "../../common/calendar.js";
import { DateScalar, DateTimeScalar, DecimalScalar } from "./scalars.js";

const optional = (description: string): { nullable: true; description: string } => ({ nullable: true, description });

const ABSENT_OR_NULL = "A field that is absent keeps its stored value, and null clears it.";

@InputType()
abstract class OfVehicle {
  @Field(() => ID, { description: "The insurer's own id." })
  vehicleId!: string;
}

@InputType({ description: `A row of a vehicles file. ${ABSENT_OR_NULL}` })
export class VehicleInput extends OfVehicle {
  @Field(() => String, { description: "An IANA name, such as Europe/Rome." })
  timeZone!: string;

  @Field(() => ID, optional("A new one with a later `enrolledOn` is a change of owner."))
  policyholderId?: string | null;

  @Field(() => String, optional("Such as car or van."))
  vehicleType?: string | null;

  @Field(() => String, optional("Where it is insured."))
  country?: string | null;

  @Field(() => String, optional("What records its driving."))
  deviceType?: string | null;

  @Field(() => DateScalar, optional("By default, the day of its first record."))
  enrolledOn?: Day | null;

  @Field(() => DateScalar, optional("The last day of cover."))
  withdrawnOn?: Day | null;

  @Field(() => DecimalScalar, optional("The premium before driving is priced."))
  basePremium?: string | null;
}

@InputType({ description: `A row of a trips file. ${ABSENT_OR_NULL}` })
export class TripInput extends OfVehicle {
  @Field(() => ID, optional("Unique within the vehicle. With none, the trip is known by its start."))
  tripId?: string | null;

  @Field(() => DateTimeScalar, { description: "When it began." })
  startedAt!: Date;

  @Field(() => DateTimeScalar, { description: "At most 48 hours later." })
  endedAt!: Date;

  @Field(() => Float, { description: "From 0 to 5,000." })
  distanceKm!: number;

  @Field(() => Float, optional("The mean of the device's speed readings."))
  avgInstantSpeedKmh?: number | null;

  @Field(() => String, optional("As in a file: urban, extraurban, highway or unknown, in any letter case."))
  roadType?: string | null;

  @Field(() => Float, optional("The limit on that road."))
  speedLimitKmh?: number | null;

  @Field(() => Float, optional("How often it went over the limit."))
  speedingCount?: number | null;

  @Field(() => Float, optional("In degrees."))
  startLatitude?: number | null;

  @Field(() => Float, optional("In degrees."))
  startLongitude?: number | null;

  @Field(() => Float, optional("In degrees."))
  endLatitude?: number | null;

  @Field(() => Float, optional("In degrees."))
  endLongitude?: number | null;

  @Field(() => Boolean, optional("True takes the trip back."))
  withdrawn?: boolean | null;
}

@InputType({ description: `A row of a points file. ${ABSENT_OR_NULL}` })
export class PointInput extends OfVehicle {
  @Field(() => DateTimeScalar, { description: "When the device was there." })
  recordedAt!: Date;

  @Field(() => Float, { description: "In degrees." })
  latitude!: number;

  @Field(() => Float, { description: "In degrees." })
  longitude!: number;

  @Field(() => Float, optional("As the device measured it."))
  speedKmh?: number | null;

  @Field(() => Float, optional("In degrees from north."))
  heading?: number | null;
}

@InputType({ description: `A row of a claims file. ${ABSENT_OR_NULL}` })
export class ClaimInput extends OfVehicle {
  @Field(() => ID, { description: "Unique in the book." })
  claimId!: string;

  @Field(() => DateScalar, { description: "The day of the loss." })
  occurredOn!: Day;

  @Field(() => DateScalar, optional("The day on which the insurer learnt of it."))
  reportedOn?: Day | null;

  @Field(() => DecimalScalar, optional("Its cost."))
  amount?: string | null;

  @Field(() => Boolean, optional("Training counts a claim unless this is false."))
  atFault?: boolean | null;

  @Field(() => Boolean, optional("True takes the claim back."))
  withdrawn?: boolean | null;
}
