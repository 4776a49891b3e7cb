import type { FastifyRequest } from "fastify";
import { Refusal } from "../refusal.js";
import { Lane } from "./lane.js";
import { RateLimit } from "./rate-limit.js";

export const LARGEST_BODY_MB = 16;
const SMALL_BODY_BYTES = 64 * 1024;

export const bodyTooLarge = (): Refusal =>
  new Refusal("BAD_REQUEST", `A request may be ${LARGEST_BODY_MB} MB at most; split it.`, 413);

/** Who runs, who waits and who is turned away. Together the lanes bound a server's memory. */
export class Admission {
  /** Every request takes a place in `all`, of which those that run or wait in the last three can never fill the whole. */
  readonly lanes = {
    uploads: new Lane({ atOnce: 3, perCaller: 2, mostWaiting: 256, waitSeconds: 30 }),
    all: new Lane({ atOnce: 256, perCaller: 64, mostWaiting: 256, waitSeconds: 10 }),
    heavy: new Lane({ atOnce: 4, perCaller: 2, mostWaiting: 64, waitSeconds: 30 }),
    huge: new Lane({ atOnce: 2, perCaller: 1, mostWaiting: 32, waitSeconds: 30 }),
    writes: new Lane({ atOnce: 8, perCaller: 4, mostWaiting: 96, waitSeconds: 30 }),
  };

  private readonly rate?: RateLimit;

  constructor(private readonly perSecond: number) {
    if (perSecond > 0) this.rate = new RateLimit(perSecond);
  }

  /** Before the body is read, so that turning a request away costs almost nothing. */
  async admit(request: FastifyRequest): Promise<void> {
    if (this.rate?.allows(request.viewer.name) === false)
      throw new Refusal("RATE_LIMITED", `A caller may send ${this.perSecond} requests a second; slow down.`);
    const { "content-length": length, "transfer-encoding": isChunked } = request.headers;
    if (Number(length) > LARGEST_BODY_MB * 2 ** 20) throw bodyTooLarge();
    if (isChunked) request.story.bytesBefore = request.socket.bytesRead;
    if (isChunked || Number(length) > SMALL_BODY_BYTES) await this.enter("uploads", request);
    await this.enter("all", request);
  }

  /** A body of unstated length counts as an upload only until it is seen to be small. */
  noteBodyRead({ story, socket, viewer }: FastifyRequest): void {
    if (story.bytesBefore === undefined || socket.bytesRead - story.bytesBefore > SMALL_BODY_BYTES) return;
    story.lanes.shift()!.leave(viewer.name);
  }

  async enter(name: keyof Admission["lanes"], request: FastifyRequest): Promise<void> {
    const [lane, { story }] = [this.lanes[name], request];
    const turn = lane.enter(request.viewer.name);
    if (turn) {
      const since = performance.now();
      await turn;
      story.waitedMs += performance.now() - since;
    }
    story.lanes.push(lane);
    if (request.socket.destroyed) throw new Refusal("BAD_REQUEST", "The caller left.", 499);
  }

  /** When the work is over, and not when the caller hangs up, which does not stop it. */
  release({ story, viewer }: FastifyRequest): void {
    for (const lane of story.lanes.splice(0)) lane.leave(viewer.name);
  }
}
