import { utcDayOf } from "../../common/calendar.js";
import { UserError } from "../../common/errors.js";
import { auditChange } from "../../fleet/audit.js";
import type { Store } from "../../store/store.js";
import { ModelShelf, promotedModels, versionsFor } from "./plan-models.js";
import { storePlan, type Plan } from "./plan-table.js";
import { readDraft, type Terms } from "./terms.js";

/** Checks a plan against its models and stores it. It changes no price until it is activated. */
export async function draftPlan(store: Store, written: unknown, draftedBy: string): Promise<Plan> {
  const { name, startsOn, riskModel, severity, ...rest } = readDraft(written);
  const promoted = await promotedModels(store);
  const inUse = (kind: "risk" | "severity"): string => {
    if (promoted[kind]) return promoted[kind].version;
    throw new UserError(`No ${kind} model is in use; name one in the plan, or write "promoted" to follow promotions.`);
  };
  const terms: Terms = {
    ...rest,
    riskModel: riskModel ?? inUse("risk"),
    severity: severity && { ...severity, model: severity.model ?? inUse("severity") },
  };
  await new ModelShelf(store).modelsFor(terms, versionsFor(terms, promoted));

  return store.transaction(async (transaction) => {
    const plan = await storePlan(transaction, {
      ...terms,
      name,
      startsOn: startsOn ?? utcDayOf(Date.now()),
      draftedBy,
    });
    await auditChange(transaction, draftedBy, "plan_drafted", plan.id);
    return plan;
  });
}
