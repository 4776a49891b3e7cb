import Fastify, { type FastifyError, type FastifyInstance } from "fastify";
import type { Settings } from "../common/settings.js";
import { addConsoleRoutes } from "../console/routes.js";
import type { Store } from "../store/store.js";
import { Authenticator, ProviderUnreachable } from "./auth/authenticator.js";
import { May, type Viewer } from "./auth/roles.js";
import { addExplorerRoutes } from "./explorer/routes.js";
import { addGraphqlRoute, INTERNAL_ERROR } from "./graphql-route.js";

declare module "fastify" {
  interface FastifyRequest {
    viewer: Viewer;
  }
}

export interface Server {
  /** With no path. */
  url: string;
  /** Finishes the requests under way. */
  close(): Promise<void>;
}

const LARGEST_BODY_MB = 16;

const failure = (code: string, message: string): object => ({ errors: [{ message, extensions: { code } }] });

export async function startServer(
  store: Store,
  settings: Settings,
  { host, port }: { host: string; port: number },
): Promise<Server> {
  const app = Fastify({
    bodyLimit: LARGEST_BODY_MB * 2 ** 20,
    logger: { level: "warn", stream: process.stderr },
  });
  app.setErrorHandler<FastifyError>((error, _request, reply) => {
    const { statusCode = 500 } = error;
    if (statusCode === 413)
      return reply.code(413).send(failure("BAD_REQUEST", `A request may be ${LARGEST_BODY_MB} MB at most; split it.`));
    if (statusCode < 500) return reply.code(statusCode).send(failure("BAD_REQUEST", error.message));
    app.log.error(error);
    if (error instanceof ProviderUnreachable) return reply.code(503).send(failure("UNAVAILABLE", error.message));
    return reply.code(500).send({ errors: [INTERNAL_ERROR] });
  });

  app.get("/healthz", () => ({ status: "ok" }));
  app.get("/readyz", (_request, reply) =>
    store.sql.query("SELECT").then(
      () => ({ status: "ready" }),
      () => reply.code(503).send({ status: "the store does not answer" }),
    ),
  );
  addExplorerRoutes(app);
  addConsoleRoutes(app);
  await app.register(async (guarded) => {
    requireToken(guarded, new Authenticator(settings));
    addMetricsRoute(guarded, store);
    await addGraphqlRoute(guarded, store);
  });

  return { url: await app.listen({ host, port }), close: () => app.close() };
}

function addMetricsRoute(app: FastifyInstance, store: Store): void {
  app.get("/metrics", async ({ viewer }, reply) => {
    if (!viewer.may(May.readTheBook))
      return reply
        .code(403)
        .send(failure("FORBIDDEN", `/metrics needs one of these roles: ${May.readTheBook.join(", ")}.`));
    const registry = await (await import("./metrics.js")).readMetrics(store);
    return reply.type(registry.contentType).send(await registry.metrics());
  });
}

/** Before the body is read, so that a stranger costs us nothing. */
function requireToken(app: FastifyInstance, authenticator: Authenticator): void {
  app.decorateRequest("viewer");
  app.addHook("onRequest", async (request, reply) => {
    const viewer = await authenticator.viewerOf(request.headers.authorization);
    if (viewer) return void (request.viewer = viewer);
    const isBrowsing =
      request.method === "GET" && request.url === "/graphql" && request.headers.accept?.includes("text/html");
    if (isBrowsing) return reply.redirect("explorer");
    const message = 'A valid token is needed, in the header "Authorization: Bearer TOKEN".';
    return reply.code(401).header("www-authenticate", "Bearer").send(failure("UNAUTHENTICATED", message));
  });
}
