import { counted } from "../common/text.js";
import type { TrainingReport } from "../learn/report.js";
import type { ModelCard } from "../models/registry.js";
import { withInterval } from "../report/format.js";
import type { RiskCard } from "../risk/card.js";
import type { SeverityCard } from "../severity/card.js";
import type { Output } from "./action.js";

export function describeTraining({ settings, gains, performance, baselineFeature }: TrainingReport): string[] {
  const rivals = [
    `a flat rate ${performance.flat.auc?.value.toFixed(3)}`,
    ...(performance.baseline ? [`${baselineFeature} alone ${performance.baseline.auc?.value.toFixed(3)}`] : []),
    `a GLM ${performance.glm.auc?.value.toFixed(3)}`,
  ];
  const auc = `Held-out AUC with exposure ${withInterval(performance.model.auc)}; ${rivals.join(", ")}`;
  if (gains.every(({ share }) => share === 0)) return ["A flat rate: no feature was of use", auc];
  return [
    `${counted(settings.trees, "tree")} of depth ${settings.depth} on ${counted(gains.length, "feature")}`,
    auc,
    `Most useful: ${gains
      .slice(0, 5)
      .map(({ feature }) => feature)
      .join(", ")}`,
  ];
}

export function describeModel({ version, card }: { version: string; card: ModelCard }, isInUse: boolean): Output {
  const { kind, auc, simulated, objections } = card;
  const { details, lines } = kind === "risk" ? describeRisk(card as RiskCard) : describeSeverity(card as SeverityCard);
  if (simulated) lines.push("Trained on simulated data: it says nothing of real drivers");
  lines.push(
    isInUse ? "In use" : objections.length === 0 ? "Fit to promote" : `Not fit to promote: ${objections.join("; ")}`,
  );
  return { json: { version, kind, auc, simulated, objections, ...details }, text: [version, ...lines].join("\n  ") };
}

function describeRisk({ recipe, labels, asOf, report, auc }: RiskCard): { details: object; lines: string[] } {
  return {
    details: { recipe, labels, asOf, features: report.gains.map(({ feature }) => feature) },
    lines: [
      `Recipe ${recipe}, ${labels} labels, as of ${asOf}, from ${counted(report.counts.all.groups, "vehicle")}`,
      ...describeTraining(report),
      `By driving alone, where a flat rate has 0.5, AUC is ${auc?.toFixed(3)}`,
    ],
  };
}

function describeSeverity({ target, assumed, training }: SeverityCard): { details: object; lines: string[] } {
  const details = { target, assumed, ...training };
  if (!training) return { details, lines: [`An imported network, whose target is ${target}`] };
  const { crashes, skipped, heldOut, structures, leftOut } = training;
  const lines = [
    `From ${counted(crashes, "crash", "crashes")}${skipped > 0 ? `; ${skipped} more had no severity` : ""}`,
    `Held-out AUC ${withInterval(heldOut.auc)}`,
    ...structures.map(
      ({ name, bic, auc }, index) =>
        `${index ? "Beside" : "Structure:"} ${name}, BIC ${bic.toFixed(0)}, AUC ${auc?.toFixed(3)}`,
    ),
    ...leftOut.map(({ column, reason }) => `Left out ${column}, as ${reason}`),
    ...(assumed.length > 0 ? [`Assumed, not learnt: ${assumed.join(", ")}`] : []),
  ];
  return { details, lines };
}
