import { writeFile } from "node:fs/promises";
import type { Command } from "commander";
import { formatDay } from "../../common/calendar.js";
import { UserError } from "../../common/errors.js";
import { counted } from "../../common/text.js";
import type { Plan } from "../../pricing/plans/plan-table.js";
import { action, type Output, type Run } from "../action.js";

export function addPricingCommands(program: Command): void {
  const plans = program.command("plans").description("rating plans, which turn risk into premiums");
  plans.command("list").description("every plan, newest first").action(action(list));
  plans.command("show <id>").description("a plan's terms").action(action(show));
  plans
    .command("draft <file>")
    .description("store a plan from a YAML or JSON file; no price changes")
    .action(action(draft));
  plans
    .command("try <id>")
    .description("what a plan would do to the whole book, and what past claims say of it")
    .option("--out <file>", "a .csv or .parquet file for each vehicle's figures")
    .option("--report <file>", "an HTML page with plots")
    .action(action(trial));
  plans
    .command("activate <id>")
    .description("balance a plan, and price by it from its first day")
    .action(action(activate));
  plans.command("rollback").description("undo the last activation").action(action(rollBack));

  program
    .command("quotes")
    .description("quotes that were issued")
    .command("replay [id]")
    .description("work one quote, or all, out again from what they hold, and fail if any differs")
    .action(action(replay));
}

function written(plan: Plan): Omit<Plan, "startsOn"> & { startsOn: string | null } {
  return { ...plan, startsOn: plan.startsOn === null ? null : formatDay(plan.startsOn) };
}

async function withStatuses(run: Run<object>, plans: Plan[]): Promise<Output[]> {
  const { Schedule } = await import("../../pricing/schedule.js");
  const { statusIn } = await import("../../pricing/plans/activate-plan.js");
  const schedule = await Schedule.load(await run.store());
  return plans.map((plan) => {
    const json = { ...written(plan), status: statusIn(schedule, plan) };
    return {
      json,
      text: `Plan ${plan.id} (${plan.name}), ${json.startsOn ? `from ${json.startsOn}` : "for every date"}: ${json.status}`,
    };
  });
}

async function list(run: Run<object>): Promise<Output> {
  const [store, { listPlans }] = await Promise.all([run.store(), import("../../pricing/plans/plan-table.js")]);
  const plans = await withStatuses(run, await listPlans(store));
  return { json: { plans: plans.map(({ json }) => json) }, text: plans.map(({ text }) => text).join("\n") };
}

async function show(run: Run<object>): Promise<Output> {
  const [store, { requirePlan }] = await Promise.all([run.store(), import("../../pricing/plans/plan-table.js")]);
  const plan = await requirePlan(store, run.args[0]);
  const [{ json, text }] = await withStatuses(run, [plan]);
  const { planText } = await import("../../pricing/plans/plan-file.js");
  return { json, text: `# ${text}\n${planText(plan)}` };
}

async function draft(run: Run<object>): Promise<Output> {
  const [store, { draftPlan }, { readPlanFile }] = await Promise.all([
    run.store(),
    import("../../pricing/plans/draft-plan.js"),
    import("../../pricing/plans/plan-file.js"),
  ]);
  const plan = await draftPlan(store, await readPlanFile(run.args[0]), run.user);
  return {
    json: written(plan),
    text: `Drafted plan ${plan.id}; "telerisk plans try ${plan.id}" shows what it would do.`,
  };
}

async function trial(run: Run<{ out?: string; report?: string }>): Promise<Output> {
  const { out, report } = run.options;
  const [store, { tryPlan }, { describeTrial }] = await Promise.all([
    run.store(),
    import("../../report/trial/try-plan.js"),
    import("../describe-trial.js"),
  ]);
  const found = await tryPlan(store, run.args[0], { out, progress: run.progress });
  if (report !== undefined) await writeFile(report, (await import("../../report/trial/page.js")).trialPageOf(found));
  return {
    json: { ...found, plan: written(found.plan), replaces: written(found.replaces) },
    text: describeTrial(found),
  };
}

async function activate(run: Run<object>): Promise<Output> {
  const [store, { activatePlan }] = await Promise.all([run.store(), import("../../pricing/plans/activate-plan.js")]);
  return (await withStatuses(run, [await activatePlan(store, run.args[0], run.user, run.progress)]))[0];
}

async function rollBack(run: Run<object>): Promise<Output> {
  const [store, { rollBackPlan }] = await Promise.all([run.store(), import("../../pricing/plans/activate-plan.js")]);
  return (await withStatuses(run, [await rollBackPlan(store, run.user)]))[0];
}

async function replay(run: Run<object>): Promise<void> {
  const [store, { replayQuotes }] = await Promise.all([run.store(), import("../../pricing/quotes/replay.js")]);
  const json = await replayQuotes(store, run.args[0]);
  run.report({
    json,
    text: `Replayed ${counted(json.replayed, "quote")}; ${json.erased} more were of erased vehicles.`,
  });
  if (json.differing.length > 0)
    throw new UserError(
      `${counted(json.differing.length, "quote")} came out otherwise, such as ${json.differing[0]}; the store was altered or is damaged.`,
    );
}
