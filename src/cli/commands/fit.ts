import type { Command } from "commander";
import { counted } from "../../common/text.js";
import type { ReadOptions } from "../../files/columns.js";
import type { FitOptions } from "../../workflows/fit-table.js";
import { describeTraining } from "../../report/describe-training.js";
import { action, type Output, type Run } from "../action.js";
import {
  list,
  numberBetween,
  outOption,
  seedOption,
  threadsOption,
  wholeBetween,
  withReadOptions,
} from "../options.js";

export function addFitCommands(program: Command): void {
  withReadOptions(
    program.command("fit <file>").description("train the booster on any table with a row for each policy"),
  )
    .requiredOption("--label <column>", "a claim where it is above zero, yes or true")
    .option("--exposure <column>", "in years")
    .option("--ignore <a,b>", "columns to leave out, such as those that give the answer away", list)
    .option("--depth <n>", "with --trees and --rate: search for nothing", wholeBetween(1, 30))
    .option("--trees <n>", "how many", wholeBetween(1, 100_000))
    .option("--rate <x>", "the learning rate", numberBetween(1e-6, 1))
    .addOption(seedOption())
    .addOption(threadsOption())
    .requiredOption("--out <folder>", "for model.onnx and report.json")
    .action(action(fit));

  withReadOptions(
    program.command("predict <folder> <file>").description("predict each row of a table with a model from fit"),
  )
    .option("--explain", "add each feature's share of the log-odds")
    .addOption(outOption())
    .action(action(predict));
}

async function fit(
  run: Run<FitOptions & { depth?: number; trees?: number; rate?: number; out: string }>,
): Promise<Output> {
  const { depth, trees, rate, out } = run.options;
  const fixed = depth && trees && rate ? { depth, trees, rate } : undefined;
  if (!fixed && (depth ?? trees ?? rate)) run.refuseUsage("give all of --depth, --trees and --rate, or none");
  const { fitTable } = await import("../../workflows/fit-table.js");
  const { report, ...fitted } = await fitTable(run.args[0], out, { ...run.options, fixed, progress: run.progress });
  const warnings = report.verdict.reasons.map((reason) => `Take care: ${reason}`);
  return {
    json: { ...fitted, auc: report.auc, objections: report.verdict.reasons, seconds: run.seconds },
    text: [`${fitted.version}, in ${out}`, ...describeTraining(report), ...warnings].join("\n  "),
  };
}

async function predict(run: Run<ReadOptions & { explain?: true; out: string }>): Promise<Output> {
  const { predictTable } = await import("../../workflows/predict-table.js");
  const summary = await predictTable(run.args[0], run.args[1], run.options.out, run.options);
  const warnings = summary.unseen.map(
    ({ column, cells, example }) =>
      `Take care: ${column} has a category that the model never saw, such as ${JSON.stringify(example)}, in ${counted(cells, "row")}; it counts as missing.`,
  );
  return {
    json: { ...summary, seconds: run.seconds },
    text: [`Wrote ${counted(summary.rows, "row")} to ${run.options.out}.`, ...warnings].join("\n  "),
  };
}
