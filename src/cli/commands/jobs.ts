import { Option, type Command } from "commander";
import { UserError } from "../../common/errors.js";
import { Problem } from "../../common/problem.js";
import {
  JOB_KINDS,
  JOB_STATES,
  VEHICLES_PER_PART,
  type Job,
  type JobKind,
  type JobOptions,
  type JobState,
} from "../../jobs/job.js";
import { action, type Output, type Run } from "../action.js";
import { describeJob, jobLine } from "../describe-job.js";
import { asOfOption, wholeBetween } from "../options.js";

/** After the commands whose options its jobs share. */
export function addJobCommands(program: Command): void {
  program.command("worker").description("run jobs until stopped; any number may run").action(action(worker));

  const jobs = program.command("jobs").description("start, follow and cancel work that workers do");
  jobs
    .command("list")
    .description("the newest jobs")
    .addOption(new Option("--kind <kind>", "only these").choices(JOB_KINDS))
    .addOption(new Option("--state <state>", "only these").choices(JOB_STATES))
    .option("--limit <n>", "how many", wholeBetween(1, 10_000), 20)
    .action(action(list));
  jobs.command("show <id>").description("a job's progress, and its result or error").action(action(show));
  jobs.command("cancel <id>").description("stop a queued or running job").action(action(cancel));

  const partSize = new Option("--vehicles-per-part <n>", "how many a worker takes at a time")
    .argParser(wholeBetween(1, 2 ** 31 - 1))
    .default(VEHICLES_PER_PART);
  const kinds: Record<JobKind, [description: string, options: readonly Option[]]> = {
    training: ['as "train risk" does', optionsOf(program, "train", "risk")],
    rescoring: ["keep every vehicle's score in the view latest_scores", [asOfOption(), partSize]],
    rebuilding: ['as "verify --repair" does', [partSize]],
    monitoring: ['as "monitor" does', optionsOf(program, "monitor")],
  };
  const starter = jobs.command("start").description("queue a job");
  for (const kind of JOB_KINDS) {
    const [description, options] = kinds[kind];
    const command = starter.command(kind).description(description);
    for (const option of options) command.addOption(option);
    command.option("--wait", "until it is over, and fail if it does not succeed");
    command.action(action((run: Run<StartOptions>) => start(kind, run)));
  }
}

function optionsOf(program: Command, ...path: string[]): readonly Option[] {
  return path.reduce((parent, name) => parent.commands.find((command) => command.name() === name)!, program).options;
}

async function worker(run: Run<object>): Promise<void> {
  const [store, { work }] = await Promise.all([run.store(), import("../../jobs/worker.js")]);
  await work(
    store,
    run.announceAndWait({ json: { pid: process.pid }, text: "Waiting for jobs. Ctrl-C stops the worker." }),
  );
}

async function list(run: Run<{ kind?: JobKind; state?: JobState; limit: number }>): Promise<Output> {
  const [store, { listJobs }] = await Promise.all([run.store(), import("../../jobs/find-jobs.js")]);
  const jobs = await listJobs(store, run.options.limit, run.options);
  return { json: { jobs }, text: jobs.map(jobLine).join("\n") || "There are no such jobs." };
}

async function show(run: Run<object>): Promise<Output> {
  const [store, { findJob }, { noSuchJob }] = await Promise.all([
    run.store(),
    import("../../jobs/find-jobs.js"),
    import("../../jobs/end-job.js"),
  ]);
  return outputOf((await findJob(store, run.args[0])) ?? noSuchJob());
}

async function cancel(run: Run<object>): Promise<Output> {
  const [store, { cancelJob }] = await Promise.all([run.store(), import("../../jobs/end-job.js")]);
  return outputOf(await cancelJob(store, run.args[0]));
}

function outputOf(job: Job | Problem): Output {
  if (job instanceof Problem) throw new UserError(job.message);
  return describeJob(job);
}

type StartOptions = JobOptions[JobKind] & { wait?: true };

async function start(kind: JobKind, run: Run<StartOptions>): Promise<Output> {
  const { wait, ...options } = run.options;
  const [store, { startJob }, { waitForJob }] = await Promise.all([
    run.store(),
    import("../../jobs/start-job.js"),
    import("../../jobs/wait-for-job.js"),
  ]);
  const queued = await startJob(store, kind, options, run.user);
  if (!wait) return describeJob(queued);
  const job = await waitForJob(store, queued, run.progress);
  if (job.state === "succeeded") return describeJob(job);
  run.report({ json: job, text: jobLine(job) });
  throw new UserError(job.error ?? `Job ${job.id} was cancelled; start another if it is still wanted.`);
}
