import { counted } from "../../common/text.js";
import { versionOf } from "../../models/model-file.js";
import { storeModel } from "../../models/registry.js";
import { describeTraining } from "../../report/describe-training.js";
import type { ModelReport } from "../../report/model-report.js";
import type { RiskCard } from "../../risk/card.js";
import type { Description, KindOfModel } from "./kind.js";

export default {
  describe,
  report: async (database, { version }) => (await import("../../report/model-report.js")).reportOn(database, version),
  page: async (report) => (await import("../../report/html/page.js")).pageOf(report),
  async store(database, file, { name }) {
    const [{ Predictor }, { checkCard }, { RiskModel }] = await Promise.all([
      import("../../learn/predictor.js"),
      import("../../risk/check-card.js"),
      import("../../risk/risk-model.js"),
    ]);
    const predictor = await Predictor.load(file);
    checkCard(predictor, name);
    return storeModel(database, new RiskModel(versionOf("risk", file), predictor).card, file);
  },
} satisfies KindOfModel<RiskCard, ModelReport>;

function describe({ recipe, labels, asOf, report, auc }: RiskCard): Description {
  return {
    details: { recipe, labels, asOf, features: report.gains.map(({ feature }) => feature) },
    lines: [
      `Recipe ${recipe}, ${labels} labels, as of ${asOf}, from ${counted(report.counts.all.groups, "vehicle")}`,
      ...describeTraining(report),
      `By driving alone, where a flat rate has 0.5, AUC is ${auc?.toFixed(3)}`,
    ],
  };
}
