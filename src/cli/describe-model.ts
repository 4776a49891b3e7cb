import type { ModelCard } from "../models/registry.js";
import { kindOf } from "../workflows/model-kinds/kind.js";
import type { Output } from "./action.js";

export async function describeModel(
  { version, card }: { version: string; card: ModelCard },
  isInUse: boolean,
): Promise<Output> {
  const { kind, auc, simulated, objections } = card;
  const { details, lines } = (await kindOf(kind)).describe(card);
  if (simulated) lines.push("Trained on simulated data: it says nothing of real drivers");
  lines.push(
    isInUse ? "In use" : objections.length === 0 ? "Fit to promote" : `Not fit to promote: ${objections.join("; ")}`,
  );
  return { json: { version, kind, auc, simulated, objections, ...details }, text: [version, ...lines].join("\n  ") };
}
