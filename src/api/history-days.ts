import type { Day } from "../common/calendar.js";
import { UserError } from "../common/errors.js";

const LONGEST_HISTORY = 366;

/** `to` and every `everyDays` before it back to `from`, oldest first. */
export function historyDays(from: Day, to: Day, everyDays: number): Day[] {
  const length = Math.floor((to - from) / everyDays) + 1;
  if (to < from || everyDays < 1 || length > LONGEST_HISTORY) {
    throw new UserError(
      `A history runs forward from "from" to "to" in up to ${LONGEST_HISTORY} steps of a day or more.`,
    );
  }
  return Array.from({ length }, (_, step) => to - (length - 1 - step) * everyDays);
}
