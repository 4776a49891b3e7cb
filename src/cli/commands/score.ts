import type { Command } from "commander";
import type { Day } from "../../common/calendar.js";
import { counted } from "../../common/text.js";
import { action, type Output, type Run } from "../action.js";
import { asOfOption, outOption, wholeBetween } from "../options.js";

interface Options {
  asOf?: Day;
  out: string;
}

export function addScoreCommands(program: Command): void {
  program
    .command("score")
    .description("write every vehicle's risk, factor and premium")
    .addOption(asOfOption())
    .option("--inputs", "also write the features that the model was given")
    .addOption(outOption())
    .action(action(score));

  program
    .command("features")
    .description("write every vehicle's 164 static features and their nine statistics")
    .addOption(asOfOption())
    .option("--window <days>", "how far back to look", wholeBetween(1, 3_660), 730)
    .addOption(outOption())
    .action(action(features));
}

async function score(run: Run<Options & { inputs?: true }>): Promise<Output> {
  const { asOf, inputs, out } = run.options;
  const [store, { writeScores }] = await Promise.all([run.store(), import("../../workflows/write-scores.js")]);
  const summary = await writeScores(store, out, { asOf, withInputs: inputs, progress: run.progress });
  const lines = [
    `Wrote ${counted(summary.vehicles, "vehicle")} to ${out}${summary.simulated ? ", by a model trained on simulated data" : ""}.`,
    ...Object.entries(summary.statuses).map(([status, count]) => `  ${status}: ${count.toLocaleString("en")}`),
  ];
  return { json: { ...summary, seconds: run.seconds }, text: lines.join("\n") };
}

async function features(run: Run<Options & { window: number }>): Promise<Output> {
  const [store, { writeFeatures }] = await Promise.all([run.store(), import("../../workflows/write-features.js")]);
  const summary = await writeFeatures(store, run.options.out, { ...run.options, progress: run.progress });
  return {
    json: { ...summary, seconds: run.seconds },
    text: `Wrote ${counted(summary.features, "feature")} of ${counted(summary.vehicles, "vehicle")} to ${run.options.out}.`,
  };
}
