import { counted } from "../../common/text.js";
import type { SeverityTraining } from "../../severity/card.js";
import { fixed, percent, signed, withInterval } from "../format.js";
import { bandTable } from "../html/calibration.js";
import { figure, paragraph, section, table, type Content } from "../html/markup.js";
import { framed } from "../html/page.js";
import { networkPlot } from "../html/plots.js";
import { historyOf, notice } from "../html/verdict.js";
import type { SeverityReport } from "./severity-report.js";

export function severityPageOf(report: SeverityReport): string {
  const { training } = report;
  return framed("crash severity", report.version, [
    verdictOf(report),
    dataSection(report),
    networkSection(report),
    influenceSection(report),
    training && [performanceSection(training), experimentSection(training)],
  ]);
}

function verdictOf(report: SeverityReport): Content {
  const { objections, simulated, assumed, training } = report;
  return [
    objections.length > 0
      ? notice("unfit", "Not fit to promote.", `It is refused because ${objections.join(", and ")}.`)
      : training
        ? notice(
            "fit",
            "Fit to promote.",
            "It ranks held-out crashes better than chance, and no column was found to give the outcome away.",
          )
        : notice(
            "warning",
            "Imported.",
            "The network came ready-made, and has not been tested against any crashes here.",
          ),
    simulated &&
      notice("warning", "Simulated data.", "It was trained on simulated crashes. Nothing here describes real ones."),
    assumed.length > 0 &&
      notice("warning", "Assumptions.", `The effects of ${assumed.join(", ")} were stated, and not learnt.`),
    historyOf(report),
  ];
}

function dataSection({ baseRates, training, target }: SeverityReport): Content {
  const rows = baseRates.map(({ state, probability }, index) => [
    state,
    training ? percent(training.sampleRates[index]) : "",
    percent(probability),
  ]);
  return section(
    "Data and base rate",
    training &&
      paragraph(
        `It learnt from ${counted(training.crashes, "crash", "crashes")}; ${fixed(training.skipped)} more had no severity. `,
        training.balanced && "Its tables are the mean of ten networks' on balanced samples. ",
        training.statedRates
          ? "It serves the base rate that was stated."
          : "It serves the file's own base rate, which is wrong if the file is a stratified sample.",
        training.leftOut.map(({ column, reason }) => ` ${column} is left out, as ${reason}.`),
      ),
    table([target, training && "In the file", "Served, with no evidence"], rows),
  );
}

function networkSection({ factors }: SeverityReport): Content {
  return section(
    "The network",
    figure(
      "Factors and arrows",
      networkPlot(factors),
      "An arrow runs from a factor to one that depends on it, and shows association, not cause. The target's arrows are grey, on the left. A hollow dot is an assumption.",
    ),
  );
}

function influenceSection({ influences: { outcome, levels } }: SeverityReport): Content {
  return section(
    "The most influential levels",
    paragraph(
      `The probability of ${outcome} when only this is known. It includes whatever tends to come with the level.`,
    ),
    table(
      ["Level", "Probability", "Change, in points", "Crashes like it"],
      levels.map(({ factor, state, probability, change, crashes, isAssumed }) => [
        `${factor}: ${state}`,
        percent(probability),
        signed(100 * change, 1),
        isAssumed ? "assumed" : crashes !== null && fixed(crashes),
      ]),
    ),
  );
}

const figureOf = (value: number | null): string => (value === null ? "undefined" : fixed(value, 3));

function performanceSection({ heldOut, structures, mildest }: SeverityTraining): Content {
  return section(
    "Performance on held-out crashes",
    paragraph(
      `${counted(heldOut.crashes, "crash", "crashes")} took no part in the search or in the tables tested here; the served tables are learnt from all. ` +
        `The figures set ${mildest} against every other severity, at the file's own base rate. AUC is ${withInterval(heldOut.auc)}.`,
    ),
    figure(
      "Structures",
      table(
        ["Structure", "Arrows", "BIC", "Held-out AUC"],
        structures.map(({ name, arrows, bic, auc }) => [name, arrows, fixed(bic), figureOf(auc)]),
      ),
      "The first is served. A higher BIC is a better account of all the columns together. The search aims at severity alone, so may have a lower BIC and a higher AUC.",
    ),
    figure(
      "Calibration",
      bandTable(
        "Fifth",
        heldOut.fifths.map((fifth) => ({ ...fifth, band: String(fifth.band) })),
      ),
      `Crashes that were not ${mildest}, against the sum of their probabilities, by fifth of that probability.`,
    ),
  );
}

function experimentSection({ experiment, mildest }: SeverityTraining): Content {
  return section(
    "The paper's experiment",
    paragraph(
      "Ten networks with the served structure each learn from 1,000 crashes, half of each class or in their real proportions, and classify the held-out crashes. " +
        `Recall, precision and F-score are of ${mildest}. Balancing pulls every probability toward one half, so what is served is always put back on the base rate.`,
    ),
    table(
      ["Training", "Accuracy", "Recall", "Precision", "F-score", "AUC", "G-mean"],
      experiment.map(({ name, accuracy, recall, precision, fScore, auc, gMean }) => [
        name,
        ...[accuracy, recall, precision, fScore, auc, gMean].map(figureOf),
      ]),
    ),
  );
}
