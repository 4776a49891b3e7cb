import { ApolloServer, HeaderMap, type ApolloServerPlugin, type GraphQLRequestListener } from "@apollo/server";
import * as disabled from "@apollo/server/plugin/disabled";
import { fastifyApolloHandler } from "@as-integrations/fastify";
import type { FastifyInstance, FastifyRequest } from "fastify";
import type { DocumentNode } from "graphql";
import { LRUCache } from "lru-cache";
import type { Executor } from "./execution/executor.js";
import type { Admission } from "./limits/admission.js";
import { MOST_TOKENS, refuseOversized } from "./limits/document-shape.js";
import { schema } from "./schema.js";

interface Call {
  request: FastifyRequest;
}

/** Of text. A parsed and compiled document takes about a hundred times its text. */
const CACHED_DOCUMENT_CHARACTERS = 1_000_000;
const PERSISTED_CHARACTERS = 16_000_000;
const LARGE_ANSWER_CHARACTERS = 64 * 1024;
const STALLED_READER_MS = 60_000;

/** For requests that have a viewer. */
export async function addGraphqlRoute(app: FastifyInstance, admission: Admission, executor: Executor): Promise<void> {
  const apollo = new ApolloServer<Call>({
    schema,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    // Tokens travel in a header, which a forged request from another site cannot set.
    csrfPrevention: false,
    logger: app.log,
    parseOptions: { maxTokens: MOST_TOKENS },
    documentStore: cacheOf<DocumentNode>(CACHED_DOCUMENT_CHARACTERS, ({ loc }) => loc!.source.body.length),
    persistedQueries: { cache: cacheOf<string>(PERSISTED_CHARACTERS, (text) => text.length) },
    plugins: [
      executionBy(executor),
      disabled.ApolloServerPluginCacheControlDisabled(),
      disabled.ApolloServerPluginInlineTraceDisabled(),
      disabled.ApolloServerPluginLandingPageDisabled(),
      disabled.ApolloServerPluginSchemaReportingDisabled(),
      disabled.ApolloServerPluginUsageReportingDisabled(),
    ],
  });
  await apollo.start();
  app.addHook("onClose", () => apollo.stop());

  const answer = fastifyApolloHandler(apollo, { context: (request) => Promise.resolve({ request }) });
  app.route({
    url: "/graphql",
    method: ["GET", "POST"],
    exposeHeadRoute: false,
    onRequest: (request) => admission.admit(request),
    onSend(request, reply, payload, done) {
      admission.release(request);
      if (typeof payload === "string" && payload.length > LARGE_ANSWER_CHARACTERS)
        reply.raw.setTimeout(STALLED_READER_MS);
      done();
    },
    handler(request, reply) {
      admission.noteBodyRead(request);
      const text =
        request.method === "GET" ? textInUrl(request.url) : (request.body as { query?: unknown } | null)?.query;
      if (typeof text === "string") refuseOversized(text);
      return answer.call(this, request, reply.header("cache-control", "no-store"));
    },
  });
}

/** Read as Apollo reads it. */
function textInUrl(url: string): string | null {
  return new URL(url, "http://localhost").searchParams.get("query");
}

/**
 * Takes over once a request is valid. Posing as a gateway would do too, but Apollo's adapter for those keeps every request
 * in memory until the next full collection.
 */
function executionBy(executor: Executor): ApolloServerPlugin<Call> {
  const listener: GraphQLRequestListener<Call> = {
    async responseForOperation({ document, operation, request, contextValue }) {
      // Apollo then runs nothing, and says why.
      if (!operation) return null;
      const { status, headers, ...singleResult } = await executor.execute(
        { document, operation, variables: request.variables ?? {} },
        contextValue.request,
      );
      return {
        http: { status, headers: new HeaderMap(headers && Object.entries(headers)) },
        body: { kind: "single", singleResult },
      };
    },
  };
  return { requestDidStart: () => Promise.resolve(listener) };
}

/** Apollo's own measures a document by its JSON, which is a small part of what it holds. */
function cacheOf<Value extends object | string>(
  maxSize: number,
  sizeOf: (value: Value) => number,
): {
  get(key: string): Promise<Value | undefined>;
  set(key: string, value: Value): Promise<void>;
  delete(key: string): Promise<boolean>;
} {
  const cache = new LRUCache<string, Value>({ max: 2_000, maxSize, sizeCalculation: sizeOf });
  return {
    get: (key) => Promise.resolve(cache.get(key)),
    set: (key, value) => Promise.resolve(void cache.set(key, value)),
    delete: (key) => Promise.resolve(cache.delete(key)),
  };
}
