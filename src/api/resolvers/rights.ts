import { Arg, Args, Authorized, Ctx, Int, Mutation, Query, Resolver } from "type-graphql";
import { z } from "zod";
import { UserError } from "../../common/errors.js";
import type { Problem } from "../../common/problem.js";
import { listAudit, type AuditEntry } from "../../fleet/audit.js";
import { readRetention, type Retention } from "../../telemetry/retention.js";
import { eraseVehicle } from "../../workflows/rights/erase-vehicle.js";
import { EXPORT_PLACE, exportPage } from "../../workflows/rights/export-data.js";
import { setRetention } from "../../workflows/rights/retain-positions.js";
import { May } from "../auth/roles.js";
import type { Context } from "../context.js";
import { WHOLE_BOOK } from "../limits/cost.js";
import { oneAtATime } from "../one-at-a-time.js";
import { cursorOf, paginate, readCursor, type Page } from "../types/pagination.js";
import * as Types from "../types/rights.js";

const BY_ID = { place: z.int().min(0), placeOf: ({ id }: AuditEntry) => id };

@Resolver()
class RightsResolver {
  @Authorized(May.exportData)
  @Query(() => Types.ExportConnection, {
    complexity: 20_000,
    description:
      "All that is stored about a policyholder, with vehicles that they no longer have. A customer gets their own.",
  })
  async personalData(
    @Args(() => Types.ExportArgs) { after, ...named }: Types.ExportArgs,
    @Ctx() { store, viewer }: Context,
  ): Promise<Types.ExportConnection> {
    const own = { policyholderId: viewer.subject };
    if (
      !viewer.may(May.operate) &&
      (named.vehicleId != null || (named.policyholderId ?? viewer.subject) !== viewer.subject)
    )
      throw new UserError("A customer exports their own data; leave policyholderId and vehicleId out.");
    const start = after == null ? undefined : readCursor(after, EXPORT_PLACE);
    const { records, next } = await exportPage(store, viewer.may(May.operate) ? named : own, viewer.asReader, start);
    return { nodes: records, pageInfo: { hasNextPage: next !== null, endCursor: next && cursorOf(next) } };
  }

  @Authorized(May.operate)
  @Mutation(() => Types.EraseVehicleResult, {
    description: "Deletes all that is known of a vehicle. It cannot be undone.",
  })
  eraseVehicle(
    @Arg("input", () => Types.EraseVehicleInput) { vehicleId }: Types.EraseVehicleInput,
    @Ctx() { store, viewer }: Context,
  ): Promise<{ erasedAt: Date } | Problem> {
    return eraseVehicle(store.unlimited, vehicleId, viewer.name);
  }

  @Authorized(May.readVehicles)
  @Query(() => Types.RetentionType, { description: "How long positions are kept." })
  positionRetention(@Ctx() { store }: Context): Promise<Retention> {
    return readRetention(store);
  }

  @Authorized(May.operate)
  @Mutation(() => Types.RetentionType, {
    complexity: WHOLE_BOOK,
    description: "Drops older positions at once, for good.",
  })
  setPositionRetention(
    @Arg("days", () => Int, { nullable: true, description: "From 7 to 36,500; null keeps them from now on." })
    days: number | null | undefined,
    @Ctx() { store, viewer }: Context,
  ): Promise<Retention> {
    return oneAtATime(store, (store) => setRetention(store, days ?? null, viewer.name));
  }

  @Authorized(May.operate)
  @Query(() => Types.AuditConnection, {
    description: "Who read positions, and who changed plans and models; newest first.",
  })
  auditLog(@Args(() => Types.AuditArgs) args: Types.AuditArgs, @Ctx() { store }: Context): Promise<Page<AuditEntry>> {
    return paginate<AuditEntry, number>(args, BY_ID, (count, before) => listAudit(store, count, { ...args, before }));
  }
}

export const rightsResolvers = [RightsResolver] as const;
