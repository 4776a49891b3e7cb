import { Args, Authorized, Ctx, FieldResolver, ObjectType, Query, Resolver, Root } from "type-graphql";
import { parseDay, type Day } from "../../common/calendar.js";
import { findModel, type StoredModel } from "../../models/registry.js";
import type { ClaimsExperience } from "../../risk/monitoring/claims-experience.js";
import { latestReport, listReports, type MonitoringReport } from "../../risk/monitoring/reports.js";
import { May } from "../auth/roles.js";
import type { Context } from "../context.js";
import { ModelType } from "../types/model.js";
import { ClaimsExperienceType, MonitoringReportType } from "../types/monitoring.js";
import { NEWEST_FIRST } from "../types/newest-first.js";
import { PageArgs, pageOf, paginate, type Page } from "../types/pagination.js";
import { DateScalar } from "../types/scalars.js";

@ObjectType({ description: "A page of monitoring reports." })
class MonitoringReportConnection extends pageOf(MonitoringReportType) {}

@Resolver(() => MonitoringReportType)
class MonitoringResolver {
  @Authorized(May.readTheBook)
  @Query(() => MonitoringReportType, {
    nullable: true,
    description: "The report with the latest `asOf` on the model in use. Null until there is one.",
  })
  monitoring(@Ctx() { store }: Context): Promise<MonitoringReport | null> {
    return latestReport(store);
  }

  @Authorized(May.readTheBook)
  @Query(() => MonitoringReportConnection, { description: "The reports on every model, the last made first." })
  monitoringHistory(@Args(() => PageArgs) page: PageArgs, @Ctx() { store }: Context): Promise<Page<MonitoringReport>> {
    return paginate<MonitoringReport, number>(page, NEWEST_FIRST, (count, before) => listReports(store, count, before));
  }

  @FieldResolver(() => ModelType, { description: "The one that was in use." })
  model(@Root() { modelVersion }: MonitoringReport, @Ctx() { store }: Context): Promise<StoredModel | null> {
    return findModel(store, modelVersion);
  }
}

@Resolver(() => ClaimsExperienceType)
class ClaimsExperienceResolver {
  @FieldResolver(() => DateScalar, { description: "The first day of exposure." })
  from(@Root() { from }: ClaimsExperience): Day | null {
    return parseDay(from);
  }

  @FieldResolver(() => DateScalar, { description: "The last day of exposure." })
  to(@Root() { to }: ClaimsExperience): Day | null {
    return parseDay(to);
  }
}

export const monitoringResolvers = [MonitoringResolver, ClaimsExperienceResolver] as const;
