import { formatDay, utcDayOf } from "../common/calendar.js";
import { currentPromotion } from "../models/registry.js";
import type { Store } from "../store/store.js";
import { startJob } from "./start-job.js";

/** Once for each UTC day and model in use, however many workers ask. Unlike cron, it catches up after a night off. */
export async function startDailyMonitoring(store: Store): Promise<void> {
  const promotion = await currentPromotion(store, "risk");
  if (!promotion) return;
  const occasion = `monitoring ${promotion.modelVersion} ${formatDay(utcDayOf(Date.now()))}`;
  // Looking first spares the ids, of which even a refused insert uses one up.
  if (await store.prisma.job.findUnique({ where: { occasion } })) return;
  await startJob(store, "monitoring", {}, "schedule", occasion);
}
