import type pg from "pg";
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";
import type { Lane } from "../limits/lane.js";
import type { Ending } from "./story.js";

const BUCKET_SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30];

/** What one server knows of itself. No label's value comes from a caller, so none can multiply the series. */
export class ServerMetrics {
  readonly registry = new Registry();
  private readonly durations = new Histogram({
    name: "telerisk_request_duration_seconds",
    help: "From a request's headers to its answer.",
    labelNames: ["route", "status"],
    buckets: BUCKET_SECONDS,
    registers: [this.registry],
  });
  private readonly errors = new Counter({
    name: "telerisk_errors_total",
    help: "Requests that were answered with an error of this code.",
    labelNames: ["code"],
    registers: [this.registry],
  });

  constructor(lanes: Record<string, Lane>, pools: Record<string, pg.Pool>) {
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: 50 });
    this.watch("lane_running", "Requests that have a place.", "lane", lanes, (lane) => lane.running);
    this.watch("lane_waiting", "Requests that wait for a place.", "lane", lanes, (lane) => lane.waiting);
    this.watch("pool_connections", "Open connections to Postgres.", "pool", pools, (pool) => pool.totalCount);
    this.watch("pool_waiting", "Statements that wait for a connection.", "pool", pools, (pool) => pool.waitingCount);
  }

  count({ route, status, ms, story }: Ending): void {
    this.durations.observe({ route, status }, ms / 1000);
    for (const code of story.codes) this.errors.inc({ code });
  }

  private watch<Thing>(
    name: string,
    help: string,
    label: string,
    things: Record<string, Thing>,
    read: (thing: Thing) => number,
  ): void {
    new Gauge({
      name: `telerisk_${name}`,
      help,
      labelNames: [label],
      registers: [this.registry],
      collect() {
        for (const [key, thing] of Object.entries(things)) this.labels(key).set(read(thing));
      },
    });
  }
}
