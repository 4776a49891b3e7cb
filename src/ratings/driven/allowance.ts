import { UserError } from "../../common/errors.js";

/** In points, or the work that they would take: a few seconds in all. */
const MOST_WORK = 1_000_000;
const COSTS = { point: 1, segment: 2, prediction: 40, query: 200 };

/** The work that one request may still cause, over all the vehicles that it asks about. */
export class Allowance {
  private left = MOST_WORK;

  spend(count: number, what: keyof typeof COSTS): void {
    this.left -= count * COSTS[what];
    if (this.left >= 0) return;
    throw new UserError(
      "This request covers too much driving to set against road ratings; ask for fewer days or vehicles.",
    );
  }
}
