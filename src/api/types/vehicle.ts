import { Field, Float, ID, Int, ObjectType } from "type-graphql";
import type { Day } from "../../common/calendar.js";
import { RoadTypeEnum, SlotEnum } from "./enums.js";
import { pageOf } from "./pagination.js";
import { DateScalar, DecimalScalar } from "./scalars.js";

@ObjectType("Enrolment", { description: "One policyholder's time with one vehicle." })
export class EnrolmentType {
  @Field(() => ID, { nullable: true, description: "The subject of the holder's tokens." })
  policyholderId!: string | null;

  @Field(() => DateScalar, { nullable: true, description: "As stated, or else the day of the first record." })
  enrolledOn!: Day | null;

  @Field(() => DateScalar, { nullable: true, description: "The last day of cover." })
  withdrawnOn!: Day | null;

  @Field(() => DecimalScalar, { nullable: true, description: "The premium before driving is priced." })
  basePremium!: string | null;
}

@ObjectType("Vehicle", { description: "An insured vehicle. A customer sees only their own time with it." })
export class VehicleType {
  @Field(() => ID, { description: "The insurer's own id." })
  id!: string;

  @Field(() => String, { description: "The IANA zone of its days and slots." })
  timeZone!: string;

  @Field(() => String, { nullable: true, description: "Such as car or van." })
  vehicleType!: string | null;

  @Field(() => String, { nullable: true, description: "Where it is insured." })
  country!: string | null;

  @Field(() => String, { nullable: true, description: "What records its driving." })
  deviceType!: string | null;

  @Field(() => [EnrolmentType], { description: "Oldest first." })
  enrolments!: EnrolmentType[];
}

@ObjectType({ description: "A page of vehicles." })
export class VehicleConnection extends pageOf(VehicleType) {}

@ObjectType()
abstract class Driving {
  @Field(() => Float, { description: "A trip that crosses an edge is shared out in proportion to time." })
  distanceKm!: number;

  @Field(() => Float, { description: "Shared out like the distance." })
  drivingMinutes!: number;

  @Field(() => Int, { description: "A trip counts once, where it starts." })
  tripCount!: number;
}

@ObjectType({ description: "A day's driving in one slot on one kind of road." })
export class DailyPart extends Driving {
  @Field(() => SlotEnum, { description: "When." })
  slot!: string;

  @Field(() => RoadTypeEnum, { description: "Where." })
  roadType!: string;
}

@ObjectType("DailyAggregate", { description: "A vehicle's driving on one local day." })
export class DailyAggregateType extends Driving {
  @Field(() => DateScalar, { description: "In the vehicle's zone." })
  date!: Day;

  @Field(() => [DailyPart], { description: "Those that saw driving, in order of slot." })
  parts!: DailyPart[];
}

@ObjectType("Claim", { description: "An insurance claim." })
export class ClaimType {
  @Field(() => ID, { name: "id", description: "The insurer's own id." })
  claimId!: string;

  @Field(() => DateScalar, { description: "The day of the loss." })
  occurredOn!: Day;

  @Field(() => DateScalar, { nullable: true, description: "The day on which the insurer learnt of it." })
  reportedOn!: Day | null;

  @Field(() => DecimalScalar, { nullable: true, description: "Its cost." })
  amount!: string | null;

  @Field(() => Boolean, { nullable: true, description: "Training counts a claim unless this is false." })
  atFault!: boolean | null;
}
