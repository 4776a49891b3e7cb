import type { Lane } from "../limits/lane.js";

/** What happened to one request. It is all that logs, metrics and traces are told, and holds nothing of what was sent. */
export class Story {
  readonly startedAt = performance.now();
  /** Those in which it has a place. */
  readonly lanes: Lane[] = [];
  waitedMs = 0;
  /** What its socket had read before a body of unstated length. */
  bytesBefore: number | undefined;
  operation: { type: string; name: string | undefined; cost: number } | undefined;
  executedFrom: number | undefined;
  /** Of its errors. */
  readonly codes = new Set<string>();
  /** The first that was the server's fault. */
  failure: unknown;
}

/** A request that has been answered. */
export interface Ending {
  requestId: string;
  method: string;
  /** As it was declared, since a URL's query may hold variables. */
  route: string;
  status: number;
  ms: number;
  story: Story;
}
