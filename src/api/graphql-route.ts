import { ApolloServer } from "@apollo/server";
import { unwrapResolverError } from "@apollo/server/errors";
import * as disabled from "@apollo/server/plugin/disabled";
import { fastifyApolloHandler } from "@as-integrations/fastify";
import type { FastifyBaseLogger, FastifyInstance, FastifyRequest } from "fastify";
import { GraphQLError, type GraphQLFormattedError } from "graphql";
import { UserError } from "../common/errors.js";
import type { Store } from "../store/store.js";
import type { Context } from "./context.js";
import { Loaders } from "./loaders.js";
import { schema } from "./schema.js";
import { SharedReads } from "./shared-reads.js";

export const INTERNAL_ERROR = {
  message: "The server failed; its log has the cause.",
  extensions: { code: "INTERNAL_SERVER_ERROR" },
};

/** For requests that have a viewer. */
export async function addGraphqlRoute(app: FastifyInstance, store: Store): Promise<void> {
  const apollo = new ApolloServer<Context>({
    schema,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    // Tokens travel in a header, which a forged request from another site cannot set.
    csrfPrevention: false,
    formatError: (formatted, error) => present(formatted, error, app.log),
    plugins: [
      disabled.ApolloServerPluginCacheControlDisabled(),
      disabled.ApolloServerPluginLandingPageDisabled(),
      disabled.ApolloServerPluginSchemaReportingDisabled(),
      disabled.ApolloServerPluginUsageReportingDisabled(),
    ],
  });
  await apollo.start();
  app.addHook("onClose", () => apollo.stop());

  const shared = new SharedReads(store);
  const context = ({ viewer }: FastifyRequest): Promise<Context> =>
    Promise.resolve({ viewer, store, loaders: new Loaders(store, shared, viewer) });
  app.route({ url: "/graphql", method: ["GET", "POST"], handler: fastifyApolloHandler(apollo, { context }) });
}

/** Only what we wrote for users reaches them: no SQL, path or stack. */
function present(formatted: GraphQLFormattedError, error: unknown, log: FastifyBaseLogger): GraphQLFormattedError {
  const cause = unwrapResolverError(error);
  if (cause instanceof UserError) return { ...formatted, extensions: { code: "BAD_USER_INPUT" } };
  if (cause instanceof GraphQLError) return formatted;
  log.error(cause);
  return { ...formatted, ...INTERNAL_ERROR };
}
