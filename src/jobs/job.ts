import type { Day } from "../common/calendar.js";
import type { RiskTraining } from "../risk/training/train-risk.js";

export const JOB_KINDS = ["training", "rescoring", "rebuilding", "monitoring"] as const;
export type JobKind = (typeof JOB_KINDS)[number];

export const JOB_STATES = ["queued", "running", "succeeded", "failed", "cancelled"] as const;
export type JobState = (typeof JOB_STATES)[number];

export const VEHICLES_PER_PART = 5_000;

export interface JobOptions {
  training: Omit<RiskTraining, "progress"> & { promote?: boolean };
  /** `scheduleId` is set when the job is made. */
  rescoring: { asOf?: Day; vehiclesPerPart?: number; scheduleId?: number };
  rebuilding: { vehiclesPerPart?: number };
  monitoring: { asOf?: Day };
}

export interface JobResults {
  training: { modelVersion: string; promoted: boolean };
  rescoring: { modelVersion: string | null; vehicles: number; statuses: Record<string, number> };
  rebuilding: { vehicles: number; rebuilt: number };
  monitoring: { reportId: number };
}

export interface Job {
  id: number;
  kind: JobKind;
  state: JobState;
  requestedBy: string;
  createdAt: Date;
  startedAt: Date | null;
  finishedAt: Date | null;
  /** Of the stage, summed over the parts. */
  progress: { stage: string | null; done: number; total: number };
  parts: number;
  /** The most that any part has had. */
  attempts: number;
  result: JobResults[JobKind] | null;
  error: string | null;
}

export function isOver({ state }: { state: JobState }): boolean {
  return state !== "queued" && state !== "running";
}
