import type { Command } from "commander";
import type { Day } from "../../common/calendar.js";
import { action, type Output, type Run } from "../action.js";
import { describeMonitoring } from "../describe-monitoring.js";
import { asOfOption } from "../options.js";

export function addMonitorCommand(program: Command): void {
  program
    .command("monitor")
    .description("measure and store the drift, and actual against expected claims, of the model in use")
    .addOption(asOfOption("today in UTC"))
    .action(action(runMonitor));
}

async function runMonitor(run: Run<{ asOf?: Day }>): Promise<Output> {
  const [store, { monitor }, { storeReport }] = await Promise.all([
    run.store(),
    import("../../workflows/monitor.js"),
    import("../../risk/monitoring/reports.js"),
  ]);
  return describeMonitoring(await storeReport(store, await monitor(store, { ...run.options, progress: run.progress })));
}
