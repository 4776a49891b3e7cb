import { formatDay, utcDayOf } from "../common/calendar.js";
import type { Store } from "../store/store.js";
import { dropOldPositions } from "../workflows/rights/retain-positions.js";
import { startDailyMonitoring } from "./daily-monitoring.js";
import { startDailyRescoring } from "./daily-rescoring.js";

type Task = (store: Store) => Promise<void>;

const KEPT_DAYS = 90;

/** Every worker offers each of these a turn once a minute, so each must be safe to repeat and to run side by side. */
export function dailyTasks(): Task[] {
  return [
    // These two keep their own calendars, since they also follow a change of model or plan on the same day.
    startDailyRescoring,
    startDailyMonitoring,
    oncePerDay(pruneJobs),
    oncePerDay((store) => dropOldPositions(store)),
  ];
}

/** Once in each UTC day for each worker, and again after a failure. For once in all, start a job with `day` in its occasion. */
export function oncePerDay(task: (store: Store, day: string) => Promise<unknown>): Task {
  let doneOn: string | undefined;
  return async (store) => {
    const day = formatDay(utcDayOf(Date.now()));
    if (day !== doneOn) await task(store, day);
    doneOn = day;
  };
}

/** Their parts go with them. What they made, such as models and reports, stays. */
function pruneJobs({ sql }: Store): Promise<unknown> {
  return sql.query("DELETE FROM jobs WHERE finished_at < now() - make_interval(days => $1)", [KEPT_DAYS]);
}
