import { Option, type Command } from "commander";
import type { ModelCard } from "../../models/registry.js";
import type { RiskTraining } from "../../risk/training/train-risk.js";
import type { SeverityOptions } from "../../severity/training/train-severity.js";
import { action, type Run } from "../action.js";
import { describeModel } from "../describe-model.js";
import { asOfOption, list, seedOption, threadsOption, withReadOptions } from "../options.js";

export function addTrainCommands(program: Command): void {
  const train = program.command("train").description("train a model, and store it in the registry");
  train
    .command("risk")
    .description("train the model of claim risk, on the stored trips and claims")
    .addOption(asOfOption("the day after the newest trip"))
    .addOption(new Option("--recipe <name>", "ours, or the paper's").choices(["pricing", "paper"]).default("pricing"))
    .addOption(
      new Option("--labels <design>", "same-window is the paper's, and cannot be promoted")
        .choices(["forward", "same-window"])
        .default("forward"),
    )
    .option("--only <a,b>", "the only features to learn from, such as mileage; * stands for any text", list)
    .option("--ignore <a,b>", "features to leave out with their statistics, such as night_*", list)
    .option("--promote", "put it in use, if it is fit to be")
    .addOption(seedOption())
    .addOption(threadsOption())
    .action(action(runTrainRisk));

  withReadOptions(
    train.command("severity <file>").description("train the network of crash severity, on a file of crashes"),
  )
    .requiredOption("--target <column>", "the crash's severity")
    .option("--damage-only <value>", "the target's value where nobody was hurt; every other is then an injury")
    .option("--ignore <a,b>", "columns to leave out, such as those known only afterwards", list)
    .option("--trust <a,b>", "columns known beforehand, though they seem to give the outcome away", list)
    .option(
      "--structure <files>",
      'an expert\'s network, or "paper"; any more are compared with it (default: a search)',
      list,
    )
    .option("--base-rate <rate>", "the real share of injuries, or STATE=SHARE for every state (default: the file's)")
    .option("--balanced", "serve the mean of the paper's ten networks on balanced samples")
    .option("--promote", "put it in use, if it is fit to be")
    .addOption(seedOption())
    .action(action(runTrainSeverity));
}

async function runTrainRisk(
  run: Run<RiskTraining & { promote?: true; only?: string[]; ignore?: string[] }>,
): Promise<void> {
  const [store, { trainRisk }] = await Promise.all([run.store(), import("../../risk/training/train-risk.js")]);
  const rule = { onlyFeatures: run.options.only, ignoredFeatures: run.options.ignore };
  await conclude(run, await trainRisk(store, { ...run.options, ...rule, progress: run.progress }));
}

async function runTrainSeverity(run: Run<SeverityOptions & { promote?: true }>): Promise<void> {
  const [store, { trainSeverity }] = await Promise.all([
    run.store(),
    import("../../severity/training/train-severity.js"),
  ]);
  await conclude(run, await trainSeverity(store, run.args[0], { ...run.options, progress: run.progress }));
}

/** Reports a trained model, and promotes it if that was asked for. */
export async function conclude(
  run: Run<{ promote?: true }>,
  model: { version: string; card: ModelCard },
): Promise<void> {
  const report = async (promoted: boolean): Promise<void> => {
    const { json, text } = await describeModel(model, promoted);
    run.report({ json: { ...json, promoted, seconds: run.seconds }, text });
  };
  await report(false);
  if (!run.options.promote) return;
  const { promote } = await import("../../workflows/promote.js");
  await promote(await run.store(), model.version, run.user, run.progress);
  await report(true);
}
