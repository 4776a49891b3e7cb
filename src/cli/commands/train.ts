import { Option, type Command } from "commander";
import type { RiskTraining } from "../../risk/training/train-risk.js";
import { action, type Run } from "../action.js";
import { describeModel } from "../describe-model.js";
import { asOfOption, seedOption, threadsOption } from "../options.js";

export function addTrainCommands(program: Command): void {
  program
    .command("train")
    .description("train a model on what is stored")
    .command("risk")
    .description("train the model of claim risk")
    .addOption(asOfOption("the day after the newest trip"))
    .addOption(new Option("--recipe <name>", "ours, or the paper's").choices(["pricing", "paper"]).default("pricing"))
    .addOption(
      new Option("--labels <design>", "same-window is the paper's, and cannot be promoted")
        .choices(["forward", "same-window"])
        .default("forward"),
    )
    .option("--promote", "put it in use, if it is fit to be")
    .addOption(seedOption())
    .addOption(threadsOption())
    .action(action(train));
}

async function train(run: Run<RiskTraining & { promote?: true }>): Promise<void> {
  const [store, { trainRisk }] = await Promise.all([run.store(), import("../../risk/training/train-risk.js")]);
  const model = await trainRisk(store, { ...run.options, progress: run.progress });
  const report = (promoted: boolean): void => {
    const { json, text } = describeModel(model, promoted);
    run.report({ json: { ...json, promoted, seconds: run.seconds }, text });
  };
  report(false);
  if (!run.options.promote) return;
  const { promote } = await import("../../workflows/promote.js");
  await promote(store, model.version, run.user, run.progress);
  report(true);
}
