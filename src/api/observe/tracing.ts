import type { IncomingHttpHeaders } from "node:http";
import { propagation, ROOT_CONTEXT, SpanKind, SpanStatusCode, trace } from "@opentelemetry/api";
import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { detectResources, envDetector, resourceFromAttributes } from "@opentelemetry/resources";
import { BatchSpanProcessor, NodeTracerProvider } from "@opentelemetry/sdk-trace-node";
import type { Ending } from "./story.js";

/** Sends spans to the collector that the standard OTEL_ variables name. */
export class Tracing {
  private readonly provider = new NodeTracerProvider({
    resource: resourceFromAttributes({ "service.name": "telerisk" }).merge(
      detectResources({ detectors: [envDetector] }),
    ),
    spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter())],
  });
  private readonly tracer = this.provider.getTracer("telerisk");

  constructor() {
    // Spans are written afterwards, from the story, so no context need follow each promise.
    this.provider.register({ contextManager: null });
  }

  /** A span for the request, under the caller's if it sent one, and another for its operation. Gives the trace's id. */
  record({ requestId, method, route, status, story }: Ending, headers: IncomingHttpHeaders): string {
    const { startedAt, executedFrom, operation, waitedMs, codes, failure } = story;
    const attributes = {
      "http.request.method": method,
      "http.route": route,
      "http.response.status_code": status,
      "telerisk.request_id": requestId,
      "telerisk.waited_ms": waitedMs,
      "telerisk.error_codes": [...codes],
    };
    const parent = propagation.extract(ROOT_CONTEXT, headers);
    const span = this.tracer.startSpan(
      `${method} ${route}`,
      { kind: SpanKind.SERVER, startTime: startedAt, attributes },
      parent,
    );
    if (operation && executedFrom) {
      const { type, name, cost } = operation;
      const attributes = { "graphql.operation.type": type, "graphql.operation.name": name, "telerisk.cost": cost };
      this.tracer
        .startSpan(type, { startTime: executedFrom, attributes }, trace.setSpan(parent, span))
        .end(performance.now());
    }
    if (failure || status >= 500) span.setStatus({ code: SpanStatusCode.ERROR });
    span.end(performance.now());
    return span.spanContext().traceId;
  }

  /** Sends what is left. A collector that is away is no reason to fail. */
  close(): Promise<void> {
    return this.provider.shutdown().catch(() => undefined);
  }
}
