import { counted } from "../common/text.js";
import type { TrainingReport } from "../learn/report.js";
import { withInterval } from "../report/format.js";
import type { RiskCard } from "../risk/card.js";
import type { Output } from "./action.js";

export function describeTraining({ settings, gains, performance, baselineFeature }: TrainingReport): string[] {
  const rivals = [
    `a flat rate ${performance.flat.auc?.value.toFixed(3)}`,
    ...(performance.baseline ? [`${baselineFeature} alone ${performance.baseline.auc?.value.toFixed(3)}`] : []),
    `a GLM ${performance.glm.auc?.value.toFixed(3)}`,
  ];
  const auc = `Held-out AUC ${withInterval(performance.model.auc)}; ${rivals.join(", ")}`;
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

export function describeModel({ version, card }: { version: string; card: RiskCard }, isInUse: boolean): Output {
  const { auc, simulated, objections, recipe, labels, asOf, report } = card;
  const lines = [
    `Recipe ${recipe}, ${labels} labels, as of ${asOf}, from ${counted(report.counts.all.groups, "vehicle")}`,
    ...describeTraining(report),
    ...(simulated ? ["Trained on simulated data: it says nothing of real drivers"] : []),
    isInUse ? "In use" : objections.length === 0 ? "Fit to promote" : `Not fit to promote: ${objections.join("; ")}`,
  ];
  const features = report.gains.map(({ feature }) => feature);
  return {
    json: { version, auc, simulated, objections, recipe, labels, asOf, features },
    text: [version, ...lines].join("\n  "),
  };
}
