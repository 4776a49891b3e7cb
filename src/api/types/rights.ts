import { GraphQLJSONObject } from "graphql-scalars";
import { ArgsType, Field, ID, InputType, Int, ObjectType } from "type-graphql";
import type { Day } from "../../common/calendar.js";
import { AUDIT_ACTIONS, type AuditAction, type AuditEntry } from "../../fleet/audit.js";
import type { ExportRecord } from "../../workflows/rights/export-records.js";
import { enumOf } from "./enums.js";
import { PageArgs, pageOf } from "./pagination.js";
import { orProblem } from "./problem.js";
import { DateScalar, DateTimeScalar } from "./scalars.js";

@ObjectType("ExportRecord", { description: "One thing that is stored about someone." })
class ExportRecordType implements ExportRecord {
  @Field(() => String, { description: "Its kind, such as `trip`, `point` or `quote`." })
  record!: string;

  @Field(() => ID, { description: "The vehicle that it is about." })
  vehicleId!: string;

  @Field(() => GraphQLJSONObject, { description: "Its fields, which depend on its kind." })
  data!: object;
}

@ObjectType({ description: "A page of an export: about 5,000 records, or more to end a day." })
export class ExportConnection extends pageOf(ExportRecordType) {}

@ArgsType()
export class ExportArgs {
  @Field(() => ID, { nullable: true, description: "For an admin: whose." })
  policyholderId?: string | null;

  @Field(() => ID, { nullable: true, description: "For an admin, instead: one vehicle, under all its holders." })
  vehicleId?: string | null;

  @Field(() => String, { nullable: true, description: "The `endCursor` of the page before." })
  after?: string | null;
}

@InputType({ description: "What to erase." })
export class EraseVehicleInput {
  @Field(() => ID, { description: "One with no accepted quote in force." })
  vehicleId!: string;
}

@ObjectType({ description: "A vehicle was erased." })
class Erasure {
  @Field(() => DateTimeScalar, { description: "When." })
  erasedAt!: Date;
}

export const EraseVehicleResult = orProblem("EraseVehicleResult", Erasure, "An erasure, or NOT_FOUND or CONFLICT.");

@ObjectType("PositionRetention", { description: "After it, points are dropped and trips keep only their sums." })
export class RetentionType {
  @Field(() => Int, { nullable: true, description: "Null keeps them for good." })
  days!: number | null;

  @Field(() => DateScalar, { nullable: true, description: "Points from before this UTC day are dropped and refused." })
  keptFrom!: Day | null;
}

const ActionEnum = enumOf("AuditAction", AUDIT_ACTIONS, "What the audit log records.");

@ObjectType("AuditEntry", { description: "One thing that someone did." })
class AuditEntryType implements AuditEntry {
  @Field(() => ID, { description: "Rising with time." })
  id!: number;

  @Field(() => DateTimeScalar, { description: "When." })
  at!: Date;

  @Field(() => String, { description: "The token's subject, or the user who ran the command." })
  actor!: string;

  @Field(() => ActionEnum, { description: "What." })
  action!: AuditAction;

  @Field(() => ID, { nullable: true, description: "Whose data was read. Null once the vehicle has been erased." })
  vehicleId!: string | null;

  @Field(() => String, { nullable: true, description: "A model's version, a plan's id or a number of days." })
  detail!: string | null;
}

@ObjectType({ description: "A page of the audit log." })
export class AuditConnection extends pageOf(AuditEntryType) {}

@ArgsType()
export class AuditArgs extends PageArgs {
  @Field(() => ActionEnum, { nullable: true, description: "Only entries of this kind." })
  action?: AuditAction | null;

  @Field(() => ID, { nullable: true, description: "Only entries about this vehicle." })
  vehicleId?: string | null;
}
