import type { FastifyInstance } from "fastify";
import { Gauge } from "prom-client";
import type { Store } from "../../store/store.js";
import { May } from "../auth/roles.js";
import { READY, type Readiness } from "../readiness.js";
import { Refusal } from "../refusal.js";
import type { ServerMetrics } from "./server-metrics.js";

/** It waits in no lane, and answers without the store, since those are the times when it is most needed. */
export function addMetricsRoute(
  app: FastifyInstance,
  store: Store,
  { registry }: ServerMetrics,
  readiness: Readiness,
): void {
  const ready = new Gauge({ name: "telerisk_ready", help: "1 if /readyz says so, else 0.", registers: [registry] });
  const readStore = async (): Promise<string> =>
    (await (await import("./store-metrics.js")).readStoreMetrics(store)).metrics();
  // Scrapes that arrive together share one reading, so that no number of them can fill the pool.
  let reading: Promise<string> | undefined;

  app.get("/metrics", async ({ viewer }, reply) => {
    if (!viewer.may(May.readTheBook))
      throw new Refusal("FORBIDDEN", `/metrics needs one of these roles: ${May.readTheBook.join(", ")}.`);
    const isReady = (await readiness.status()) === READY;
    ready.set(Number(isReady));
    const ofStore = isReady ? await (reading ??= readStore().finally(() => (reading = undefined))) : "";
    return reply.type(registry.contentType).send(`${await registry.metrics()}${ofStore}`);
  });
}
