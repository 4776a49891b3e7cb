import { counted } from "../common/text.js";
import type { TrainingReport } from "../learn/report.js";
import { withInterval } from "./format.js";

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
