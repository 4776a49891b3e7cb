import { randomUUID } from "node:crypto";
import type { IncomingMessage } from "node:http";
import type { FastifyInstance } from "fastify";
import type { Log } from "../../common/log.js";
import type { ServerMetrics } from "./server-metrics.js";
import { Story, type Ending } from "./story.js";
import type { Tracing } from "./tracing.js";

const SLOW_MS = 10_000;
const PROBES = ["/healthz", "/readyz"];

/** The caller's or a proxy's own, if it looks like one. */
export function requestIdOf({ headers }: IncomingMessage): string {
  const given = headers["x-request-id"];
  return typeof given === "string" && /^[\w=-]{1,64}$/.test(given) ? given : randomUUID();
}

/** Tells the log, the metrics and the traces of each request as it is answered. */
export function observe(app: FastifyInstance, log: Log, metrics: ServerMetrics, tracing: Tracing | undefined): void {
  app.decorateRequest("story");
  app.addHook("onRequest", (request, _reply, done) => {
    request.story = new Story();
    done();
  });
  app.addHook("onSend", (request, reply, _payload, done) => {
    const { id: requestId, method, story } = request;
    const route = request.routeOptions.url ?? "unknown";
    reply.header("x-request-id", requestId);
    if (PROBES.includes(route)) return done();

    const ending = {
      requestId,
      method,
      route,
      status: reply.statusCode,
      ms: performance.now() - story.startedAt,
      story,
    };
    metrics.count(ending);
    const traceId = tracing?.record(ending, request.headers);
    const level = story.failure ? "error" : ending.ms >= SLOW_MS && !story.codes.has("OVERLOADED") ? "warn" : "info";
    if (log.isLevelEnabled(level))
      log[level]({ ...entryOf(ending), traceId, caller: request.viewer?.name }, "Answered a request.");
    done();
  });
}

function entryOf({ story: { operation, waitedMs, codes, failure }, ms, ...request }: Ending): object {
  return { ...request, ms: Math.round(ms), waitedMs: Math.round(waitedMs), operation, codes: [...codes], err: failure };
}
