import type { Job } from "../jobs/job.js";
import type { Output } from "./action.js";

export function jobLine({ id, kind, state, createdAt, requestedBy, progress: { stage, done, total } }: Job): string {
  const share = state === "running" && total > 0 ? `  ${stage ?? "Working"}: ${Math.floor((100 * done) / total)}%` : "";
  const when = `${createdAt.toISOString().slice(0, 19)}Z`;
  return `${String(id).padEnd(6)} ${kind.padEnd(11)} ${state.padEnd(10)} ${when}  by ${requestedBy}${share}`;
}

export function describeJob(job: Job): Output {
  const details = Object.entries({ parts: job.parts, attempts: job.attempts, ...job.result, error: job.error })
    .filter(([, value]) => value !== null)
    .map(([name, value]) => `  ${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`);
  return { json: job, text: [jobLine(job), ...details].join("\n") };
}
