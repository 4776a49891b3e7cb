#!/usr/bin/env node
// Commands load what they need when they run, so that the program starts quickly.
import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { packageFile } from "../common/package-file.js";
import { addFitCommands } from "./commands/fit.js";
import { addImportCommands } from "./commands/import.js";
import { addJobCommands } from "./commands/jobs.js";
import { addModelCommands } from "./commands/models.js";
import { addMonitorCommand } from "./commands/monitor.js";
import { addScoreCommands } from "./commands/score.js";
import { addServeCommands } from "./commands/serve.js";
import { addSimulateCommand } from "./commands/simulate.js";
import { addMapsCommands } from "./commands/maps.js";
import { addSafetyCommands } from "./commands/safety.js";
import { addStyleCommands } from "./commands/style.js";
import { addRatingsCommands } from "./commands/ratings.js";
import { addOperationsCommands } from "./commands/operations.js";
import { addPricingCommands } from "./commands/pricing.js";
import { addRightsCommands } from "./commands/rights.js";
import { addTrainCommands } from "./commands/train.js";

const WRONG_USAGE = 2;

const { version, description } = JSON.parse(readFileSync(packageFile("package.json"), "utf8")) as Record<
  string,
  string
>;
const program = new Command("telerisk")
  .description(description)
  .version(version)
  .option("--json", "print one JSON object to standard output")
  .configureHelp({ showGlobalOptions: true })
  .exitOverride();

for (const add of [
  addServeCommands,
  addSimulateCommand,
  addImportCommands,
  addTrainCommands,
  addScoreCommands,
  addModelCommands,
  addMonitorCommand,
  addJobCommands,
  addFitCommands,
  addMapsCommands,
  addSafetyCommands,
  addStyleCommands,
  addRatingsCommands,
  addOperationsCommands,
  addPricingCommands,
  addRightsCommands,
]) {
  add(program);
}

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on("error", () => process.exit());

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
}
