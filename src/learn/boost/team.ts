// Threads that share one fit each grow the whole tree, but sum and search only their own columns. They meet once a
// level to pick each node's best cut, which is the one that a single thread would have found.
import { CUT_LENGTH, readCut, writeCut, type Cut } from "./cut.js";

/** A thread's place in a team, as it is sent to that thread. */
export interface Seat {
  member: number;
  size: number;
  arrivals: Int32Array;
  /** A page of cuts for each member, twice over: a fast member writes its next page while a slow one still reads. */
  pages: Float64Array[];
}

/** The others are usually microseconds away, and waking a thread takes longer than that. */
const SPINS_BEFORE_SLEEP = 20_000;

export function seatsFor(size: number, depth: number): Seat[] {
  const arrivals = new Int32Array(new SharedArrayBuffer(4));
  const pageBytes = 2 ** (depth - 1) * CUT_LENGTH * Float64Array.BYTES_PER_ELEMENT;
  const pages = Array.from(
    { length: size > 1 ? 2 * size : 0 },
    () => new Float64Array(new SharedArrayBuffer(pageBytes)),
  );
  return Array.from({ length: size }, (_, member) => ({ member, size, arrivals, pages }));
}

export class Team {
  private meetings = 0;

  constructor(private readonly seat: Seat) {}

  ownColumns(columnCount: number): number[] {
    return [...Array(columnCount).keys()].filter((column) => column % this.seat.size === this.seat.member);
  }

  /** Takes this member's best cut for each node of a level, and returns the team's. */
  agree(proposals: (Cut | null)[]): (Cut | null)[] {
    const { member, size, pages } = this.seat;
    if (size === 1) return proposals;
    const current = this.meetings % 2 ? pages.slice(size) : pages.slice(0, size);
    proposals.forEach((cut, node) => {
      if (cut) writeCut(current[member], node * CUT_LENGTH, cut);
      else current[member][node * CUT_LENGTH] = 0;
    });
    this.meet();
    const others = current.toSpliced(member, 1);
    return proposals.map((own, node) =>
      others.reduce((best, page) => better(best, readCut(page, node * CUT_LENGTH)), own),
    );
  }

  private meet(): void {
    const { arrivals, size } = this.seat;
    const everyone = ++this.meetings * size;
    let arrived = Atomics.add(arrivals, 0, 1) + 1;
    if (arrived === everyone) Atomics.notify(arrivals, 0);
    for (let spins = 0; arrived < everyone; arrived = Atomics.load(arrivals, 0)) {
      if (++spins > SPINS_BEFORE_SLEEP) Atomics.wait(arrivals, 0, arrived);
    }
  }
}

function better(best: Cut | null, other: Cut): Cut | null {
  if (other.gain === 0) return best;
  return !best || other.gain > best.gain || (other.gain === best.gain && other.column < best.column) ? other : best;
}
