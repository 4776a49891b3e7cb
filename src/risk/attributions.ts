import { groupBy } from "../common/collections.js";
import { labelOf, unitOf } from "../features/labels.js";
import type { Assessment } from "./assess.js";

export interface Attribution {
  feature: string;
  label: string;
  value: number | null;
  unit: string | null;
  logOdds: number;
}

/** For each assessment, what each feature adds to its log-odds, largest in size first. */
export async function attribute(assessments: readonly Assessment[]): Promise<Attribution[][]> {
  const attributions = new Map<Assessment, Attribution[]>();
  for (const [{ predictor, extractor }, ofModel] of groupBy(assessments, ({ model }) => model)) {
    const features = extractor.names.map((name) => ({
      name,
      label: labelOf(name),
      unit: unitOf(name, extractor.basis),
    }));
    const rows = new Float32Array(ofModel.length * features.length);
    ofModel.forEach(({ inputs }, row) => rows.set(inputs, row * features.length));
    const logOdds = await predictor.explainInThreads(rows, ofModel.length);

    ofModel.forEach((assessment, row) => {
      const list = features.map(({ name, label, unit }, column) => {
        const value = assessment.inputs[column];
        return {
          feature: name,
          label,
          value: Number.isNaN(value) ? null : value,
          unit,
          logOdds: logOdds[row * features.length + column],
        };
      });
      attributions.set(
        assessment,
        list.sort((a, b) => Math.abs(b.logOdds) - Math.abs(a.logOdds)),
      );
    });
  }
  return assessments.map((assessment) => attributions.get(assessment)!);
}
