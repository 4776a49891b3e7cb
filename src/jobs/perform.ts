import type { Progress } from "../common/progress.js";
import type { Store } from "../store/store.js";
import { finish, type Attempt } from "./attempts.js";
import { fencedStore, holdsLease } from "./fenced-store.js";
import type { JobKind, JobResults } from "./job.js";
import type { Handler } from "./kinds/kind.js";

const HANDLERS: { [Kind in JobKind]: () => Promise<{ handler: Handler<Kind> }> } = {
  training: () => import("./kinds/training.js"),
  rescoring: () => import("./kinds/rescoring.js"),
  rebuilding: () => import("./kinds/rebuilding.js"),
  monitoring: () => import("./kinds/monitoring.js"),
};

/** Does a part's work and records its result. Throws `LeaseLost` at the first write that is no longer its to make. */
export async function perform<Kind extends JobKind>(
  store: Store,
  attempt: Attempt<Kind>,
  progress: Progress,
): Promise<void> {
  const { handler } = await HANDLERS[attempt.kind]();
  const { combine = ([only]) => only } = handler;
  const finishingWith = (result: () => JobResults[Kind]): Store =>
    fencedStore(store, (transaction) => finish(transaction, attempt, result(), combine));
  const fenced = fencedStore(store, (transaction) => holdsLease(transaction, attempt.lease));
  const result = await handler.run({ ...attempt, store: fenced, progress, finishingWith });
  if (result) await finishingWith(() => result).transaction(() => Promise.resolve());
}
