import type { Progress } from "../../common/progress.js";
import type { Store } from "../../store/store.js";
import type { Attempt } from "../attempts.js";
import type { JobKind, JobResults } from "../job.js";

export interface Work<Kind extends JobKind> extends Attempt<Kind> {
  /** It commits nothing once the lease is lost. */
  store: Store;
  progress: Progress;
  /**
   * For a last write that must happen exactly once: a store whose one transaction also finishes the part. So a crash
   * cannot repeat it, and a job that made it cannot show as cancelled.
   */
  finishingWith: (result: () => JobResults[Kind]) => Store;
}

export interface Handler<Kind extends JobKind> {
  /** Gives the part's result, unless it used `finishingWith`. */
  run(work: Work<Kind>): Promise<JobResults[Kind] | void>;
  /** For a kind that is split into parts. */
  combine?: (results: JobResults[Kind][]) => JobResults[Kind];
}
