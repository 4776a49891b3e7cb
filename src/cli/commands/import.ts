import { InvalidArgumentError, Option, type Command } from "commander";
import type { DayRange } from "../../common/calendar.js";
import { UserError } from "../../common/errors.js";
import { counted } from "../../common/text.js";
import type { ImportOptions } from "../../ingest/import-files.js";
import type { ImportReport } from "../../ingest/import-report.js";
import type { InputRow, Kind } from "../../ingest/kind.js";
import { action, type Output, type Run } from "../action.js";
import { day, period, withReadOptions } from "../options.js";

export type Options = ImportOptions & { vehicle?: string; covers?: DayRange };

const KINDS = ["vehicles", "trips", "claims", "points"] as const;

/** `import KIND`, with the options that every table takes. The kind is in `ingest/kinds/`, under its own name. */
export function addImportOf(parent: Command, kind: string): Command {
  return withReadOptions(parent.command(`${kind} <files...>`).description(`import ${kind}`))
    .addOption(new Option("--date-order <order>", "where every date reads both ways").choices(["dmy", "mdy"]))
    .option("--vehicle <id>", "stands in for a missing vehicle_id")
    .option("--rejects <file>", "write each rejected row's line and reason")
    .option("--max-rejected <share>", "of a file, as 0.1 or 10%, before nothing is stored (default: 5%)", share)
    .option("--dry-run", "report, and store nothing")
    .action(action<Options>((run) => runImport(kind, run)));
}

export function addImportCommands(program: Command): void {
  const parent = program.command("import").description("store records, logs or a map from files");
  for (const kind of KINDS) {
    const command = addImportOf(parent, kind);
    if (kind === "claims")
      command.option("--covers <from..to>", "the extract's period (default: its first claim to its last)", period);
    else
      command.option(
        "--time-zone <zone>",
        kind === "vehicles" ? "stands in for a missing time_zone" : "enrol unknown vehicles in this zone",
      );
    if (kind === "vehicles") command.option("--correct", "allow a change to a known enrolment's holder or start");
    if (kind === "trips" || kind === "points")
      command.option("--date <date>", "the day of a log that has only times", day);
  }

  program
    .command("verify")
    .description("recompute the daily aggregates from the trips, and fail if any differs")
    .option("--repair", "store the recomputed aggregates")
    .action(action(runVerify));
}

async function runImport(kind: string, run: Run<Options>): Promise<Output> {
  const { vehicle, timeZone, dryRun } = run.options;
  const constants = {
    ...(vehicle !== undefined && { vehicle_id: vehicle }),
    ...(kind === "vehicles" && timeZone && { time_zone: timeZone }),
  };
  const options = { ...run.options, constants, progress: run.progress };
  const [store, { importFiles }, { TooManyRejected }] = await Promise.all([
    run.store(),
    import("../../ingest/import-files.js"),
    import("../../ingest/check-then-store.js"),
  ]);
  try {
    if (kind === "claims")
      return outputOf(
        await (await import("../../ingest/import-claims.js")).importClaims(store, run.args, options),
        dryRun,
      );
    const module = (await import(`../../ingest/kinds/${kind}.js`)) as Record<string, Kind<InputRow, unknown>>;
    return outputOf(await importFiles(store, module[kind], run.args, options), dryRun);
  } catch (error) {
    if (error instanceof TooManyRejected) run.report({ json: error.report, text: "" });
    throw error;
  }
}

export function outputOf(report: ImportReport & { covers?: string | null }, dryRun = false): Output {
  const { read, reasons, files, covers } = report;
  const counts = (["stored", "unchanged", "skipped", "rejected"] as const).map(
    (count) => `${report[count].toLocaleString("en")} ${count}`,
  );
  const lines = [
    `${dryRun ? "Dry run, so nothing was written. " : ""}Read ${counted(read, "row")}: ${counts.join(", ")}.`,
    ...Object.entries(reasons).map(([reason, count]) => `  ${reason}: ${count.toLocaleString("en")}`),
    ...files.flatMap(({ path, firstRejection: first }) =>
      first ? [`The first in ${path} is line ${first.line}: ${first.message}`] : [],
    ),
    ...(covers ? [`The claims are taken to be complete for ${covers}.`] : []),
  ];
  return { json: report, text: lines.join("\n") };
}

function share(text: string): number {
  const value = text.endsWith("%") ? Number(text.slice(0, -1)) / 100 : Number(text);
  if (/\d/.test(text) && value >= 0 && value <= 1) return value;
  throw new InvalidArgumentError("It must be from 0 to 1, or a percentage such as 10%.");
}

async function runVerify(run: Run<{ repair?: true }>): Promise<Output> {
  const { verify } = await import("../../workflows/verify.js");
  const json = await verify(await run.store(), { ...run.options, progress: run.progress });
  const { vehicles, differing } = json;
  if (differing.length === 0)
    return { json, text: `The aggregates of ${counted(vehicles, "vehicle")} agree with their trips.` };
  const which = `${counted(differing.length, "vehicle")} (${differing.slice(0, 5).join(", ")}${differing.length > 5 ? " and more" : ""})`;
  if (run.options.repair) return { json, text: `Rebuilt the aggregates of ${which}.` };
  run.report({ json, text: "" });
  throw new UserError(`The aggregates of ${which} differ from their trips; "telerisk verify --repair" rebuilds them.`);
}
