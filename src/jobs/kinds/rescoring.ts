import { sumOf } from "../../common/collections.js";
import { loadTariff } from "../../pricing/tariff.js";
import { rescore } from "../../workflows/rescore.js";
import type { Handler } from "./kind.js";

export const handler: Handler<"rescoring"> = {
  async run({ store, options: { asOf, tariffId }, jobId, ids, progress }) {
    const model = tariffId == null ? undefined : (await loadTariff(store, tariffId)).model;
    const statuses = await rescore(store, model, { asOf, ids, progress, jobId });
    return {
      modelVersion: model?.version ?? null,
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
