import type { Command } from "commander";
import type { RoadsTraining } from "../../ratings/training/train-roads.js";
import { action, type Output, type Run } from "../action.js";
import { commandNamed, seedOption, threadsOption } from "../options.js";
import { addImportOf, outputOf, type Options } from "./import.js";
import { conclude } from "./train.js";

export function addRatingsCommands(program: Command): void {
  const importing = addImportOf(commandNamed(program, "import"), "roads")
    .description("import road segments coded to iRAP's attributes, with their stars if they have any")
    .option("--road <name>", "stands in for a missing road name")
    .action(action(runImport));
  // Segments have neither a vehicle nor a date.
  for (const option of importing.options) if (["--vehicle", "--date-order"].includes(option.long!)) option.hideHelp();

  commandNamed(program, "train")
    .command("roads")
    .description("train the models of star ratings, on the stored segments that have stars")
    .option("--promote", "put it in use, if it is fit to be")
    .addOption(seedOption())
    .addOption(threadsOption())
    .action(action(runTrain));
}

async function runImport(run: Run<Options & { road?: string }>): Promise<Output> {
  const [store, { importSegments }, { TooManyRejected }] = await Promise.all([
    run.store(),
    import("../../ratings/segments/import-segments.js"),
    import("../../ingest/check-then-store.js"),
  ]);
  const { road, dryRun } = run.options;
  const options = { ...run.options, constants: road ? { road } : undefined, progress: run.progress };
  try {
    return outputOf(await importSegments(store, run.args, options), dryRun);
  } catch (error) {
    if (error instanceof TooManyRejected) run.report({ json: error.report, text: "" });
    throw error;
  }
}

async function runTrain(run: Run<RoadsTraining & { promote?: true }>): Promise<void> {
  const [store, { trainRoads }] = await Promise.all([run.store(), import("../../ratings/training/train-roads.js")]);
  await conclude(run, await trainRoads(store, { ...run.options, progress: run.progress }));
}
