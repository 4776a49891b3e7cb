import { Refusal } from "../refusal.js";

export interface LaneLimits {
  atOnce: number;
  /** Fewer than `atOnce`, so that one caller always leaves room for the others. */
  perCaller: number;
  mostWaiting: number;
  waitSeconds: number;
}

interface Waiter {
  admit: () => void;
  refuse: (refusal: Refusal) => void;
  timer: NodeJS.Timeout;
}

// Made once, since shedding must cost far less than serving.
const OVERLOADED = new Refusal(
  "OVERLOADED",
  "The server has more requests than it can serve, and ran none of this one; send it again shortly.",
);

/** Lets some requests run and some wait, takes the waiting callers in turn, and sheds the rest. */
export class Lane {
  running = 0;
  waiting = 0;
  private readonly runningOf = new Map<string, number>();
  /** In the order of their turns. None is empty. */
  private readonly queues = new Map<string, Waiter[]>();

  constructor(private readonly limits: LaneLimits) {}

  /** Gives a promise only if there is a wait. Whoever gets in must `leave`. */
  enter(caller: string): Promise<void> | undefined {
    if (this.hasRoomFor(caller)) return void this.count(caller, 1);
    if (this.waiting >= this.limits.mostWaiting) this.makeRoomToWait(caller);
    return new Promise((admit, refuse) => {
      // The oldest of a queue is always the first to time out.
      const timer = setTimeout(() => this.take(caller, "shift").refuse(OVERLOADED), this.limits.waitSeconds * 1000);
      const queue = this.queues.get(caller) ?? [];
      queue.push({ admit, refuse, timer });
      this.queues.set(caller, queue);
      this.waiting++;
    });
  }

  leave(caller: string): void {
    this.count(caller, -1);
    for (const [next, queue] of this.queues) {
      if (!this.hasRoomFor(next)) continue;
      this.queues.delete(next);
      this.queues.set(next, queue);
      this.count(next, 1);
      return this.take(next, "shift").admit();
    }
  }

  private hasRoomFor(caller: string): boolean {
    return this.running < this.limits.atOnce && (this.runningOf.get(caller) ?? 0) < this.limits.perCaller;
  }

  /** At the cost of whoever has the most waiting. */
  private makeRoomToWait(caller: string): void {
    let [greediest, most] = [caller, (this.queues.get(caller)?.length ?? 0) + 1];
    for (const [other, { length }] of this.queues) if (length > most) [greediest, most] = [other, length];
    if (greediest === caller) throw OVERLOADED;
    this.take(greediest, "pop").refuse(OVERLOADED);
  }

  private take(caller: string, end: "shift" | "pop"): Waiter {
    const queue = this.queues.get(caller)!;
    const waiter = queue[end]()!;
    if (queue.length === 0) this.queues.delete(caller);
    clearTimeout(waiter.timer);
    this.waiting--;
    return waiter;
  }

  private count(caller: string, change: 1 | -1): void {
    const running = (this.runningOf.get(caller) ?? 0) + change;
    if (running > 0) this.runningOf.set(caller, running);
    else this.runningOf.delete(caller);
    this.running += change;
  }
}
