import { formatDay, utcDayOf } from "../common/calendar.js";
import { currentScheduleId } from "../pricing/schedule.js";
import type { Store } from "../store/store.js";
import { startJob } from "./start-job.js";

/** Keeps the portfolio fresh: once for each UTC day and each change of prices, however many workers ask. */
export async function startDailyRescoring(store: Store): Promise<void> {
  const scheduleId = await currentScheduleId(store);
  if (scheduleId === 0) return;
  const occasion = `rescoring ${scheduleId} ${formatDay(utcDayOf(Date.now()))}`;
  if (await store.prisma.job.findUnique({ where: { occasion } })) return;
  await startJob(store, "rescoring", {}, "schedule", occasion);
}
