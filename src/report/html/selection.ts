import type { EliminationStep } from "../../learn/report.js";
import { fixed, signed } from "../format.js";
import type { Findings } from "../model-report.js";
import { figure, paragraph, section, sideBySide, table, type Content } from "./markup.js";
import { eliminationPlot } from "./plots.js";

const RULES = {
  pricing: {
    kept: "A smaller set is kept unless its log loss is worse by a standard error; one of under 30 must be better by one.",
    taken: "A family is taken if log loss improves by two standard errors, and by 3% of the gain over a flat rate.",
  },
  paper: { kept: "The set with the highest AUC is kept.", taken: "A family is taken if the AUC rises." },
};

export function selectionSection({ selection, data }: Findings): Content {
  if (!selection) return null;
  const { folds, elimination, families, familyElimination } = selection;
  const rules = RULES[data.recipe];
  return section(
    "How the features were chosen",
    paragraph(
      `These figures come from ${folds}-fold cross-validation without the held-out vehicles, before calibration. They ` +
        "guided the choices, so they are no test of them. Each step of elimination drops the features of least gain, " +
        `and the ring marks the set that was kept. ${rules.kept} ` +
        "A kept feature on which no tree splits is left out of the served model.",
    ),
    curves("Base features", elimination),
    families.length > 0 &&
      figure(
        "Families",
        table(
          ["Family", "Features", "Log loss", "AUC", "Gain in AUC", "Taken"],
          families.map(({ name, features, logLoss, auc, aucGain, taken }) => [
            ...[name, features, fixed(logLoss, 4), fixed(auc, 4), signed(aucGain, 4)],
            taken ? "yes" : "no",
          ]),
        ),
        [
          "A dynamic family is one statistic of the daily series of the most useful base features. ",
          families.some(({ name }) => name === "slot_and_road") &&
            "The family slot_and_road is static: each time of day on each kind of road. ",
          "Each is tried beside the kept base features, and its gain is over those alone. Here all folds share one ",
          `choice of them, so the figures can be better than on the curves above. ${rules.taken}`,
        ],
      ),
    curves("With the families taken", familyElimination),
  );
}

function curves(title: string, steps: EliminationStep[]): Content {
  return (
    steps.length > 0 &&
    sideBySide(
      figure(`${title}: log loss`, eliminationPlot(steps, "logLoss"), "Lower is better."),
      figure(`${title}: AUC`, eliminationPlot(steps, "auc"), "Higher is better."),
    )
  );
}
