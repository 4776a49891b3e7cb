import type { Metrics } from "../../learn/report.js";
import { fixed, interval, percent } from "../format.js";
import type { Findings } from "../model-report.js";
import { figure, html, section, sideBySide, table, type Content, type Markup } from "./markup.js";
import { liftPlot, rocPlot } from "./plots.js";

const METRICS: [keyof Metrics, heading: string, places: number][] = [
  ["auc", "AUC", 3],
  ["gini", "Gini", 3],
  ["balancedAccuracy", "Balanced accuracy", 3],
  ["logLoss", "Log loss", 4],
  ["brier", "Brier score", 4],
];

export function performanceSection({ performance, roc, lift }: Findings): Markup {
  const { model, flat, mileage, glm, threshold } = performance;
  const rivals = Object.entries({ "This model": model, "Flat rate": flat, "Mileage alone": mileage, GLM: glm });
  const cellsOf = (metrics: Metrics): Content[] =>
    METRICS.map(([name, , places]) => {
      const estimate = metrics[name];
      return estimate
        ? html`${fixed(estimate.value, places)}<small>${interval(estimate, places)}</small>`
        : "undefined";
    });
  return section(
    "Performance on held-out vehicles",
    table(
      ["", ...METRICS.map(([, heading]) => heading)],
      rivals.flatMap(([name, metrics]) => (metrics ? [[name, ...cellsOf(metrics)]] : [])),
    ),
    html`<ul>
      <li>
        Every figure is of the probability over each row's own exposure. A longer exposure is likelier to hold a claim,
        so where exposures differ even a flat rate has an AUC above 0.5. Read the model against the flat rate.
      </li>
      <li>
        <b>AUC</b> is the chance that a row with a claim ranks above one without. <b>Gini</b> is twice the AUC, less 1.
      </li>
      <li>
        <b>Balanced accuracy</b> is the mean of the shares called rightly among rows with a claim and rows without,
        calling a claim above ${percent(threshold, 2)}, the training rows' share with one.
      </li>
      <li><b>Log loss</b> and the <b>Brier score</b> measure the error of the probability itself. Lower is better.</li>
      <li>
        Mileage alone is a regression on that one feature, and the GLM a ridge regression on all the base features. All
        are scored on the same rows, so intervals that overlap do not rule out a real difference.
      </li>
    </ul>`,
    roc.length > 0 &&
      sideBySide(
        figure(
          "ROC curve",
          rocPlot(roc),
          "What is flagged as the threshold falls. The area beneath is the AUC. The dashed line is a random order, " +
            "which exposure alone can beat.",
        ),
        figure(
          "Lift",
          liftPlot(lift),
          "How many times more often than average the rows with the highest probabilities had a claim, which " +
            "exposure also raises. The left end rests on few claims.",
        ),
      ),
  );
}
