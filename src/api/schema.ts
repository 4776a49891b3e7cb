import "reflect-metadata";
import { GraphQLError, lexicographicSortSchema, printSchema, type GraphQLSchema } from "graphql";
import { buildSchemaSync, type ResolverData } from "type-graphql";
import { May, type Role } from "./auth/roles.js";
import type { Context } from "./context.js";
import { unwrapPlainFields } from "./plain-fields.js";
import { eventsResolvers } from "./resolvers/events.js";
import { ExclusionResolver, VehicleExclusionResolver } from "./resolvers/exclusions.js";
import { federationResolvers } from "./resolvers/federation.js";
import { JobResolver } from "./resolvers/jobs.js";
import { modelResolvers } from "./resolvers/models.js";
import { monitoringResolvers } from "./resolvers/monitoring.js";
import { plansResolvers } from "./resolvers/plans.js";
import { portfolioResolvers } from "./resolvers/portfolio.js";
import { premiumResolvers } from "./resolvers/premiums.js";
import { quotesResolvers } from "./resolvers/quotes.js";
import { ratingsResolvers } from "./resolvers/ratings.js";
import { RecordResolver } from "./resolvers/records.js";
import { rightsResolvers } from "./resolvers/rights.js";
import { AssessmentResolver, RiskResolver } from "./resolvers/risk.js";
import { routesResolvers } from "./resolvers/routes.js";
import { safetyResolvers } from "./resolvers/safety.js";
import { styleResolvers } from "./resolvers/style.js";
import { TripResolver } from "./resolvers/trips.js";
import { VehicleResolver } from "./resolvers/vehicles.js";
import { ViewerResolver } from "./resolvers/viewer.js";
import type { VehicleView } from "./vehicle-view.js";

unwrapPlainFields();

export const schema: GraphQLSchema = buildSchemaSync({
  resolvers: [
    VehicleResolver,
    TripResolver,
    RiskResolver,
    AssessmentResolver,
    RecordResolver,
    ExclusionResolver,
    VehicleExclusionResolver,
    JobResolver,
    ViewerResolver,
    ...modelResolvers,
    ...monitoringResolvers,
    ...routesResolvers,
    ...eventsResolvers,
    ...safetyResolvers,
    ...styleResolvers,
    ...ratingsResolvers,
    ...federationResolvers,
    ...portfolioResolvers,
    ...premiumResolvers,
    ...plansResolvers,
    ...quotesResolvers,
    ...rightsResolvers,
  ],
  // An arrow, because type-graphql takes a function that has a prototype for a class.
  authChecker: (data: ResolverData<Context>, roles: Role[]) => checkRole(data, roles),
});

/** The text of `schema.graphql`. */
export function schemaText(): string {
  return `${printSchema(lexicographicSortSchema(schema))}\n`;
}

/** No position leaves until its reading is in the audit log, so whatever has one must know its `vehicle`. */
function checkRole({ root, context, info }: ResolverData<Context>, roles: Role[]): true | Promise<true> {
  if (!context.viewer.may(roles)) {
    const message = `${info.parentType.name}.${info.fieldName} needs one of these roles: ${roles.join(", ")}.`;
    throw new GraphQLError(message, { extensions: { code: "FORBIDDEN" } });
  }
  if (roles !== May.readPositions) return true;
  return context.loaders.auditPositionsOf((root as { vehicle: VehicleView }).vehicle).then(() => true);
}
