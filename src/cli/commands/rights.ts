import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import type { Command } from "commander";
import { formatDay } from "../../common/calendar.js";
import { UserError } from "../../common/errors.js";
import { Problem } from "../../common/problem.js";
import { counted } from "../../common/text.js";
import { action, type Output, type Run } from "../action.js";
import { wholeBetween } from "../options.js";

export function addRightsCommands(program: Command): void {
  program
    .command("export")
    .description("write all that is stored about a policyholder or a vehicle, as JSON Lines")
    .option("--policyholder <id>", "their time with any vehicle")
    .option("--vehicle <id>", "under all its holders")
    .requiredOption("--out <file>", "a .jsonl file to write")
    .action(action(exportData));
  program
    .command("erase <vehicle>")
    .description("delete all that is known of a vehicle, for good")
    .action(action(erase));
  program
    .command("retention")
    .description("drop the positions that are too old; a worker does so daily")
    .option("--days <n>", "first set how long they are kept", wholeBetween(0, 1e6))
    .option("--off", "first stop the period, and keep them from now on")
    .action(action(retention));
  program
    .command("audit")
    .description("who read positions, and who changed plans and models; newest first")
    .option("--vehicle <id>", "only entries about this vehicle")
    .option("--last <n>", "how many", wholeBetween(1, 100_000), 50)
    .action(action(audit));
}

async function exportData(run: Run<{ policyholder?: string; vehicle?: string; out: string }>): Promise<Output> {
  const { policyholder: policyholderId, vehicle: vehicleId, out } = run.options;
  const [store, { everyRecord }] = await Promise.all([run.store(), import("../../workflows/rights/export-data.js")]);
  const pages = everyRecord(store, { policyholderId, vehicleId }, { name: run.user, isHolder: false });
  let page = await pages.next();
  if (page.done || page.value.length === 0)
    throw new UserError(`Nothing is stored about ${policyholderId ?? vehicleId}; check the id.`);
  let records = 0;
  async function* lines(): AsyncGenerator<string> {
    for (; !page.done; page = await pages.next()) {
      records += page.value.length;
      yield page.value.map((record) => `${JSON.stringify(record)}\n`).join("");
    }
  }
  await pipeline(lines, createWriteStream(out, { mode: 0o600 }));
  return { json: { records }, text: `Wrote ${counted(records, "record")} to ${out}.` };
}

async function erase(run: Run<object>): Promise<Output> {
  const [store, { eraseVehicle }] = await Promise.all([run.store(), import("../../workflows/rights/erase-vehicle.js")]);
  const erasure = await eraseVehicle(store, run.args[0], run.user);
  if (erasure instanceof Problem) throw new UserError(erasure.message);
  return { json: erasure, text: "The vehicle is erased." };
}

async function retention(run: Run<{ days?: number; off?: true }>): Promise<Output> {
  const { days: wanted, off } = run.options;
  if (off && wanted !== undefined) run.refuseUsage("give either --days or --off");
  const [store, { dropOldPositions, setRetention }] = await Promise.all([
    run.store(),
    import("../../workflows/rights/retain-positions.js"),
  ]);
  const { days, keptFrom } = await (off || wanted !== undefined
    ? setRetention(store, wanted ?? null, run.user, run.progress)
    : dropOldPositions(store, run.progress));
  const json = { days, keptFrom: keptFrom === null ? null : formatDay(keptFrom) };
  const gone = json.keptFrom ? `; those from before ${json.keptFrom} are gone` : "";
  return { json, text: `Positions are kept for ${days === null ? "good" : counted(days, "day")}${gone}.` };
}

async function audit(run: Run<{ vehicle?: string; last: number }>): Promise<Output> {
  const [store, { listAudit }] = await Promise.all([run.store(), import("../../fleet/audit.js")]);
  const entries = await listAudit(store, run.options.last, { vehicleId: run.options.vehicle });
  const lines = entries.map(({ at, actor, action, vehicleId, detail }) =>
    [at.toISOString(), JSON.stringify(actor), action, vehicleId ?? detail ?? ""].join("  "),
  );
  return { json: { entries }, text: lines.join("\n") || "The log has no such entry." };
}
