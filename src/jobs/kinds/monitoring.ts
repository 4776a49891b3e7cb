import { storeReport } from "../../risk/monitoring/reports.js";
import { monitor } from "../../workflows/monitor.js";
import type { Handler } from "./kind.js";

export const handler: Handler<"monitoring"> = {
  async run({ store, options, progress, finishingWith }) {
    const observation = await monitor(store, { ...options, progress });
    let reportId: number;
    await finishingWith(() => ({ reportId })).transaction(async (transaction) => {
      reportId = (await storeReport(transaction, observation)).id;
    });
  },
};
