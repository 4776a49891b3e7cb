import { Option, type Command } from "commander";
import type { Day } from "../../common/calendar.js";
import type { ModelKind, Promotion } from "../../models/registry.js";
import { ENDINGS } from "../../workflows/model-kinds/kind.js";
import { action, type Output, type Run } from "../action.js";
import { describeComparison } from "../describe-comparison.js";
import { describeModel } from "../describe-model.js";
import { asOfOption } from "../options.js";

const registry = (): Promise<typeof import("../../models/registry.js")> => import("../../models/registry.js");

export function addModelCommands(program: Command): void {
  const models = program.command("models").description("the registry of models; with no version, the one in use");
  models.command("list").description("every model, newest first").action(action(list));
  models.command("show [version]").description("a model's figures, and who promoted it when").action(action(show));
  models
    .command("report [version]")
    .description("all of a model's figures, as one HTML page with plots or as JSON")
    .option("--out <file>", "a .html or .json file to write (default: VERSION.html, or none with --json)")
    .action((_version, _options, command: Command) => {
      const { json } = command.optsWithGlobals<{ json?: true }>();
      return action<{ out?: string }>((run) => report(run, json)).call(command);
    });
  models
    .command("compare <candidate> [incumbent]")
    .description("two models on the same vehicles: which fits the claims, and whose price moves")
    .addOption(asOfOption("the day after the newest trip"))
    .option("--out <file>", "a .csv or .parquet file for each vehicle's two probabilities and factors")
    .action(action(compare));
  models
    .command("promote [version]")
    .description("put a model in use (default: the newest)")
    .action(action(promoteModel));
  models
    .command("rollback")
    .description("bring back the model, and the prices, before the present ones")
    .addOption(new Option("--kind <kind>", "of model").choices(Object.keys(ENDINGS)).default("risk"))
    .action(action(rollBackModel));
  models
    .command("export [version]")
    .description("write a model as one file")
    .option(
      "--out <path>",
      "a folder, or a file: .onnx for risk, .json.gz or .bif for severity, .json for safety, .zip for roads (default: named by its version)",
    )
    .action(action(exportModel));
  models
    .command("import <path>")
    .description("check and store an exported model, or a network in a .bif file")
    .option("--target <node>", "the node of a BIF file that is the severity")
    .option("--promote", "put it in use, if it is fit to be")
    .action(action(importModel));
}

async function list(run: Run<object>): Promise<Output> {
  const [store, { currentPromotion, listModels, MODEL_KINDS }] = await Promise.all([run.store(), registry()]);
  const promotions = await Promise.all(MODEL_KINDS.map((kind) => currentPromotion(store, kind)));
  const inUse = promotions.map((promotion) => promotion?.modelVersion);
  const models = (await listModels(store)).map(({ version, createdAt, card: { kind, auc, simulated, objections } }) => {
    return { version, kind, createdAt, auc, simulated, objections, promoted: inUse.includes(version) };
  });
  const lines = models.map(({ version, createdAt, auc, simulated, objections, promoted }) =>
    [
      version,
      createdAt.toISOString(),
      auc !== null && `AUC ${auc.toFixed(3)}`,
      simulated && "simulated",
      objections.length > 0 && "unfit",
      promoted && "in use",
    ]
      .filter(Boolean)
      .join("  "),
  );
  return { json: { models }, text: lines.join("\n") || 'There is no model yet; run "telerisk train risk".' };
}

async function show(run: Run<object>): Promise<Output> {
  const [store, { currentPromotion, listPromotions, requireModel }] = await Promise.all([run.store(), registry()]);
  const model = await requireModel(store, run.args[0]);
  const promoted = (await currentPromotion(store, model.card.kind))?.modelVersion === model.version;
  const promotions = (await listPromotions(store, model.version)).map(describePromotion);
  const { json, text } = await describeModel(model, promoted);
  return {
    json: { ...json, createdAt: model.createdAt, promoted, promotions: promotions.map(({ json }) => json) },
    text: [text, ...promotions.map(({ text }) => text)].join("\n  "),
  };
}

async function report(run: Run<{ out?: string }>, printsJson = false): Promise<Output> {
  const [store, { requireModel }, { writeReport }] = await Promise.all([
    run.store(),
    registry(),
    import("../../report/write-report.js"),
  ]);
  const model = await requireModel(store, run.args[0]);
  const path = run.options.out ?? (printsJson ? undefined : `${model.version}.html`);
  const json = await writeReport(store, model, path);
  return { json, text: `Wrote the report on ${json.version} to ${path}.` };
}

async function compare(run: Run<{ asOf?: Day; out?: string }>): Promise<Output> {
  const [store, { compareModels }] = await Promise.all([run.store(), import("../../report/compare/compare-models.js")]);
  const [candidate, incumbent] = run.args;
  const json = await compareModels(store, { ...run.options, candidate, incumbent, progress: run.progress });
  return { json, text: describeComparison(json) };
}

function describePromotion({ modelVersion: version, promotedBy, promotedAt, restoresId }: Promotion): Output {
  const isRollback = restoresId !== null;
  return {
    json: { version, promotedBy, promotedAt, isRollback },
    text: `${version} was ${isRollback ? "brought back" : "promoted"} by ${promotedBy} at ${promotedAt.toISOString()}.`,
  };
}

async function promoteModel(run: Run<object>, wanted: string | undefined = run.args[0]): Promise<Output> {
  const [store, { listModels, requireModel }, { promote }] = await Promise.all([
    run.store(),
    registry(),
    import("../../workflows/promote.js"),
  ]);
  const { version } = await requireModel(store, wanted ?? (await listModels(store)).at(0)?.version);
  return describePromotion(await promote(store, version, run.user, run.progress));
}

async function rollBackModel(run: Run<{ kind: ModelKind }>): Promise<Output> {
  const [store, { rollBack }] = await Promise.all([run.store(), import("../../workflows/promote.js")]);
  return describePromotion(await rollBack(store, run.options.kind, run.user));
}

async function exportModel(run: Run<{ out?: string }>): Promise<Output> {
  const [store, { requireModel }, files] = await Promise.all([
    run.store(),
    registry(),
    import("../../workflows/model-files.js"),
  ]);
  const model = await requireModel(store, run.args[0]);
  const [{ version }, path] = [model, await files.exportModel(store, model, run.options.out)];
  return { json: { version, path }, text: `Wrote ${version} to ${path}.` };
}

async function importModel(run: Run<{ promote?: true; target?: string }>): Promise<Output> {
  const [store, files] = await Promise.all([run.store(), import("../../workflows/model-files.js")]);
  const version = await files.importModel(store, run.args[0], run.options.target);
  const stored = { json: { version }, text: `Stored ${version}.` };
  run.report(stored);
  return run.options.promote ? promoteModel(run, version) : stored;
}
