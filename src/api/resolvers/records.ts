import { Arg, Authorized, Ctx, Field, InputType, Int, Mutation, ObjectType, Resolver } from "type-graphql";
import type { Day } from "../../common/calendar.js";
import { points } from "../../ingest/kinds/points.js";
import { trips } from "../../ingest/kinds/trips.js";
import { vehicles } from "../../ingest/kinds/vehicles.js";
import type { Outcome } from "../../ingest/pipeline.js";
import { recordClaims, recordList } from "../../ingest/record-list.js";
import { May } from "../auth/roles.js";
import type { Context } from "../context.js";
import { ClaimInput, PointInput, TripInput, VehicleInput } from "../types/records.js";
import { DateScalar } from "../types/scalars.js";

const BATCH = { description: "Up to 20,000." };

@InputType()
export abstract class EnrollingInput {
  @Field(() => String, {
    nullable: true,
    description: "Enrols unknown vehicles in this zone. Without it their rows are rejected.",
  })
  timeZone?: string | null;
}

@InputType({ description: "Vehicles to enrol or change." })
class RecordVehiclesInput {
  @Field(() => [VehicleInput], BATCH)
  vehicles!: VehicleInput[];

  @Field(() => Boolean, { defaultValue: false, description: "Allows a change to a known enrolment's holder or start." })
  correct!: boolean;
}

@InputType({ description: "Trips to store or correct." })
class RecordTripsInput extends EnrollingInput {
  @Field(() => [TripInput], BATCH)
  trips!: TripInput[];
}

@InputType({ description: "GPS points to store, in any order." })
class RecordPointsInput extends EnrollingInput {
  @Field(() => [PointInput], BATCH)
  points!: PointInput[];
}

@InputType({ description: "Days, both included." })
class PeriodInput {
  @Field(() => DateScalar, { description: "The first." })
  from!: Day;

  @Field(() => DateScalar, { description: "The last." })
  to!: Day;
}

@InputType({ description: "Claims to store or correct." })
class RecordClaimsInput {
  @Field(() => [ClaimInput], BATCH)
  claims!: ClaimInput[];

  @Field(() => PeriodInput, {
    nullable: true,
    description: "States that all of a period's claims have now been sent. Training uses only such periods.",
  })
  covers?: PeriodInput | null;
}

@ObjectType({ description: "A row that was not stored." })
class Rejection {
  @Field(() => Int, { name: "index", description: "The row's place in the input, from 0." })
  line!: number;

  @Field(() => String, { description: "A code, such as END_BEFORE_START." })
  reason!: string;

  @Field(() => String, { description: "The cause, for a person." })
  message!: string;
}

@ObjectType({ description: "What became of each row. The good ones are stored, whatever is wrong with the others." })
export class ImportReport {
  @Field(() => Int, { description: "New or corrected." })
  stored!: number;

  @Field(() => Int, { description: "Stored already." })
  unchanged!: number;

  @Field(() => Int, { description: "Of no use here: claims outside any enrolment, and points with no fix." })
  skipped!: number;

  @Field(() => Int, { description: "How many `rejections` there are." })
  rejected!: number;

  @Field(() => [Rejection], { description: "In the order of the input." })
  rejections!: Rejection[];
}

export function reportOf({ stored, unchanged, skipped, rejections }: Outcome): ImportReport {
  return {
    stored,
    unchanged,
    skipped,
    rejected: rejections.length,
    rejections: rejections.toSorted((a, b) => a.line - b.line),
  };
}

@Resolver()
export class RecordResolver {
  @Authorized(May.write)
  @Mutation(() => ImportReport, { description: "As `telerisk import vehicles`." })
  recordVehicles(
    @Arg("input", () => RecordVehiclesInput) input: RecordVehiclesInput,
    @Ctx() { store }: Context,
  ): Promise<ImportReport> {
    return recordList(store, vehicles, input.vehicles, { correct: input.correct }).then(reportOf);
  }

  @Authorized(May.write)
  @Mutation(() => ImportReport, { description: "As `telerisk import trips`." })
  recordTrips(
    @Arg("input", () => RecordTripsInput) input: RecordTripsInput,
    @Ctx() { store }: Context,
  ): Promise<ImportReport> {
    return recordList(store, trips, input.trips, { timeZone: input.timeZone ?? undefined }).then(reportOf);
  }

  @Authorized(May.write)
  @Mutation(() => ImportReport, { description: "As `telerisk import points`." })
  recordPoints(
    @Arg("input", () => RecordPointsInput) input: RecordPointsInput,
    @Ctx() { store }: Context,
  ): Promise<ImportReport> {
    return recordList(store, points, input.points, { timeZone: input.timeZone ?? undefined }).then(reportOf);
  }

  @Authorized(May.write)
  @Mutation(() => ImportReport, { description: "As `telerisk import claims`." })
  recordClaims(
    @Arg("input", () => RecordClaimsInput) { claims, covers }: RecordClaimsInput,
    @Ctx() { store }: Context,
  ): Promise<ImportReport> {
    return recordClaims(store, claims, covers ? { from: covers.from, until: covers.to + 1 } : undefined).then(reportOf);
  }
}
