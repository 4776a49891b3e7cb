import type { Command } from "commander";
import type { Day } from "../../common/calendar.js";
import { DEFAULT_SETTINGS, readWeights, type SafetySettings } from "../../safety/settings.js";
import { action, type Run } from "../action.js";
import { asOfOption, commandNamed, day, list, numberBetween, wholeBetween } from "../options.js";
import { addImportOf } from "./import.js";
import { conclude } from "./train.js";

type Options = Omit<SafetySettings, "weights"> & { weights?: string[]; asOf?: Day; promote?: true };

export function addSafetyCommands(program: Command): void {
  addImportOf(commandNamed(program, "import"), "events")
    .option("--time-zone <zone>", "enrol unknown vehicles in this zone")
    .option("--date <date>", "the day of a log that has only times", day);

  const { window, minDrivers, maxDistance, minKm, minDays } = DEFAULT_SETTINGS;
  commandNamed(program, "train")
    .command("safety")
    .description("fit the safety score's curves to each segment's rates of events")
    .addOption(asOfOption("the day after the newest trip"))
    .option("--weights <name=x,...>", "of acceleration, braking, cornering and speeding (default: equal)", list)
    .option("--window <days>", "of driving that a score looks back on", wholeBetween(7, 3_653), window)
    .option("--min-drivers <n>", "that a segment needs", wholeBetween(5, 10_000_000), minDrivers)
    .option("--max-distance <x>", "Kolmogorov-Smirnov, of a fit that passes", numberBetween(0, 1), maxDistance)
    .option("--min-km <x>", "that a driver needs", numberBetween(1, 100_000), minKm)
    .option("--min-days <n>", "of driving that a driver needs", wholeBetween(1, 3_653), minDays)
    .option("--promote", "put it in use, if it is fit to be")
    .action(action(runTrainSafety));
}

async function runTrainSafety(run: Run<Options>): Promise<void> {
  const { asOf, weights: given, window, minDrivers, maxDistance, minKm, minDays } = run.options;
  const weights = given ? readWeights(given) : DEFAULT_SETTINGS.weights;
  const settings = { weights, window, minDrivers, maxDistance, minKm, minDays };
  const [store, { trainSafety }] = await Promise.all([run.store(), import("../../safety/train-safety.js")]);
  await conclude(run, await trainSafety(store, { asOf, settings, progress: run.progress }));
}
