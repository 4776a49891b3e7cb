import type { Command } from "commander";
import { readSettings } from "../../common/settings.js";
import { action, type Output, type Run } from "../action.js";

export function addOperationsCommands(program: Command): void {
  program
    .command("backup")
    .description("write the whole store to one file, while it is in use")
    .requiredOption("--out <file>", "the file to write, in pg_dump's custom format")
    .action(action(backup));
  program
    .command("restore <file>")
    .description("fill an empty store from a backup, on the same or a newer Postgres")
    .action(action(restore));
}

async function backup(run: Run<{ out: string }>): Promise<Output> {
  const [settings, { out }] = [readSettings(), run.options];
  const { backUp } = await import("../../store/backup.js");
  // Unmigrated, so that a backup before an upgrade is one that the old release can use.
  const bytes = await backUp(await run.store(settings, { asItIs: true }), out, settings.postgresPrograms);
  return { json: { path: out, bytes, seconds: run.seconds }, text: `Wrote ${out} (${(bytes / 1e6).toFixed(1)} MB).` };
}

async function restore(run: Run<object>): Promise<Output> {
  const settings = readSettings();
  const { restore } = await import("../../store/backup.js");
  const store = await run.store(settings, { asItIs: true });
  await restore(store, run.args[0], settings.postgresPrograms);
  const vehicles = await store.prisma.vehicle.count();
  return {
    json: { vehicles, seconds: run.seconds },
    text: `Restored a store of ${vehicles.toLocaleString("en")} vehicles.`,
  };
}
