import { sumOf } from "../../common/collections.js";
import { Schedule } from "../../pricing/schedule.js";
import { rescore } from "../../workflows/rescore.js";
import type { Handler } from "./kind.js";

export const handler: Handler<"rescoring"> = {
  async run({ store, options: { asOf, scheduleId }, jobId, ids, progress }) {
    const schedule = await Schedule.load(store, scheduleId);
    const statuses = await rescore(store, schedule, { asOf, ids, progress, jobId });
    return {
      modelVersion: schedule.records[0].riskVersion,
      vehicles: sumOf(Object.values(statuses), (count) => count),
      statuses,
    };
  },

  combine(results) {
    const statuses: Record<string, number> = {};
    for (const [status, count] of results.flatMap((result) => Object.entries(result.statuses)))
      statuses[status] = (statuses[status] ?? 0) + count;
    return { ...results[0], vehicles: sumOf(results, ({ vehicles }) => vehicles), statuses };
  },
};
