import { setTimeout as sleep } from "node:timers/promises";
import Fastify, { type FastifyBaseLogger, type FastifyInstance } from "fastify";
import { createLog } from "../common/log.js";
import type { Settings } from "../common/settings.js";
import { addConsoleRoutes } from "../console/routes.js";
import type { Store } from "../store/store.js";
import { Authenticator } from "./auth/authenticator.js";
import type { Viewer } from "./auth/roles.js";
import { Executor } from "./execution/executor.js";
import { sendFailure } from "./explain-failure.js";
import { addExplorerRoutes } from "./explorer/routes.js";
import { addGraphqlRoute } from "./graphql-route.js";
import { Admission, LARGEST_BODY_MB } from "./limits/admission.js";
import { addMetricsRoute } from "./observe/metrics-route.js";
import { observe, requestIdOf } from "./observe/observe.js";
import { ServerMetrics } from "./observe/server-metrics.js";
import type { Story } from "./observe/story.js";
import { Readiness, READY } from "./readiness.js";
import { Refusal } from "./refusal.js";

declare module "fastify" {
  interface FastifyRequest {
    viewer: Viewer;
    story: Story;
  }
}

export interface Server {
  /** With no path. */
  url: string;
  /** Finishes the requests under way. */
  close(): Promise<void>;
}

const MOST_CONNECTIONS = 10_000;
const SENDING_MS = 120_000;
/** Within the 30 seconds that Kubernetes allows. */
const FINISHING_MS = 25_000;

export async function startServer(
  store: Store,
  settings: Settings,
  { host, port }: { host: string; port: number },
): Promise<Server> {
  const log = createLog(settings.logLevel);
  // Fastify's own lines on each request would hold its URL, and so a GET's variables.
  const errorsOnly: FastifyBaseLogger = log.child({}, { level: log.isLevelEnabled("error") ? "error" : "silent" });
  const app = Fastify({
    bodyLimit: LARGEST_BODY_MB * 2 ** 20,
    requestTimeout: SENDING_MS,
    genReqId: requestIdOf,
    loggerInstance: errorsOnly,
    childLoggerFactory: (logger) => logger,
    return503OnClosing: false,
  });
  app.server.maxConnections = MOST_CONNECTIONS;
  app.setErrorHandler(sendFailure);

  const authenticator = new Authenticator(settings, log);
  const admission = new Admission(settings.rateLimit);
  const executor = new Executor(store, admission, settings);
  const readiness = new Readiness(store.connection);
  const { light, heavy } = executor.stores;
  const metrics = new ServerMetrics(admission.lanes, { light: light.sql, heavy: heavy.sql, jobs: store.sql });
  const tracing = settings.isTraced ? new (await import("./observe/tracing.js")).Tracing() : undefined;
  observe(app, log, metrics, tracing);
  app.addHook("onClose", () => Promise.all([executor.close(), readiness.close(), tracing?.close()]));
  if (settings.corsOrigins.length > 0) await openTo(app, settings.corsOrigins);

  app.get("/healthz", () => ({ status: "ok" }));
  app.get("/readyz", async (_request, reply) => {
    const status = await readiness.status();
    return reply.code(status === READY ? 200 : 503).send({ status });
  });
  addExplorerRoutes(app);
  addConsoleRoutes(app);
  await app.register(async (guarded) => {
    requireToken(guarded, authenticator, readiness);
    addMetricsRoute(guarded, light, metrics, readiness);
    await addGraphqlRoute(guarded, admission, executor);
  });

  const url = await app.listen({ host, port });
  return { url, close: () => stop(app, readiness, settings.drainSeconds) };
}

async function openTo(app: FastifyInstance, origin: string[]): Promise<void> {
  await app.register(import("@fastify/cors"), {
    origin,
    methods: ["GET", "POST"],
    exposedHeaders: ["x-request-id", "retry-after"],
    maxAge: 600,
  });
}

/** Before the body is read, so that a stranger costs us nothing. */
function requireToken(app: FastifyInstance, authenticator: Authenticator, readiness: Readiness): void {
  app.decorateRequest("viewer");
  app.addHook("onRequest", async (request, reply) => {
    const viewer = await authenticator.viewerOf(request.headers.authorization);
    if (!viewer) {
      const isBrowsing =
        request.method === "GET" && request.url === "/graphql" && request.headers.accept?.includes("text/html");
      if (isBrowsing) return reply.redirect("explorer");
      throw new Refusal("UNAUTHENTICATED", 'A valid token is needed, in the header "Authorization: Bearer TOKEN".');
    }
    request.viewer = viewer;
    if (readiness.isOutdated && request.routeOptions.url === "/graphql")
      throw new Refusal(
        "UNAVAILABLE",
        "A newer release has taken over the store; send the request to one of its servers.",
      );
    // So that callers move to another server before this one stops listening.
    if (readiness.isStopping) reply.header("connection", "close");
  });
}

async function stop(app: FastifyInstance, readiness: Readiness, drainSeconds: number): Promise<void> {
  readiness.isStopping = true;
  await sleep(drainSeconds * 1000);
  // Node closes idle connections only once, so one that is busy now would be kept alive for a minute more.
  const sweeper = setInterval(() => app.server.closeIdleConnections(), 50);
  const deadline = setTimeout(() => app.server.closeAllConnections(), FINISHING_MS);
  try {
    await app.close();
  } finally {
    clearInterval(sweeper);
    clearTimeout(deadline);
  }
}
