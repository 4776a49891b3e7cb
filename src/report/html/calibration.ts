import { FEWEST_CLAIMS } from "../fewest-claims.js";
import { fixed, withInterval } from "../format.js";
import type { Band, Findings } from "../model-report.js";
import { figure, html, paragraph, section, sideBySide, table, type Markup } from "./markup.js";
import { calibrationPlot, ratioAxis, ratioPlot, sharesOf } from "./plots.js";

export function calibrationSection({ actualAgainstExpected: bands, settings }: Findings): Markup {
  const topOf = (deciles: Band[]): number =>
    1.05 * Math.max(...deciles.map(sharesOf).flatMap(({ x, high }) => [x, high]));
  const sharedTop = topOf([...bands.decileBeforePlatt, ...bands.decile]);
  return section(
    "Calibration",
    paragraph(
      "Platt scaling turns the trees' scores into probabilities, and was fitted without the held-out vehicles. Each " +
        "point is a decile of their rows by annual probability, with its interval. A calibrated model lies along the " +
        "dashed line.",
    ),
    sideBySide(
      figure(
        "Before Platt scaling",
        calibrationPlot(bands.decileBeforePlatt, sharedTop),
        settings.balanced ? "Class weights push the raw scores up, by design." : "The trees' own probabilities.",
      ),
      figure(
        "After Platt scaling",
        calibrationPlot(bands.decile, settings.balanced ? topOf(bands.decile) : sharedTop),
        ["The calibrated probabilities.", settings.balanced && " Each plot has its own scale."],
      ),
    ),
    paragraph(
      "In the tables, actual is the number of rows with a claim and expected is the sum of their probabilities. A ratio " +
        "above 1 means that the model expects too few. Bold marks an interval that leaves out 1, as about one in " +
        "twenty does by chance. An interval is rough where a band has few claims.",
    ),
    figure(
      "By decile of annual probability",
      bandTable("Decile", bands.decile),
      "Lowest first. Rows with equal probabilities stay together, so there can be fewer than ten.",
    ),
    figure(
      "By length of history",
      bandTable("Observed driving", bands.history),
      "A ratio above 1 for short histories would mean that new customers are undercharged.",
    ),
    figure("By vehicle type", bandTable("Type", bands.vehicleType), "The model is not told the type of a vehicle."),
  );
}

export function stabilitySection({ actualAgainstExpected, latestPeriod: latest, data }: Findings): Markup {
  return section(
    "Stability over time",
    figure(
      "By quarter",
      bandTable("Quarter", actualAgainstExpected.quarter),
      "Held-out rows, by the quarter in which their features end, not that of the claim.",
    ),
    latest
      ? figure(
          "The latest period",
          [
            paragraph(
              `The model was fitted again on claims before ${latest.from}, and tested on the rows that start on or ` +
                `after that day. Its AUC there is ${withInterval(latest.auc)}`,
              latest.flatAuc && `, where a flat rate's is ${withInterval(latest.flatAuc)}`,
              ".",
              latest.claims.actual < FEWEST_CLAIMS &&
                " Too few rows had a claim for that AUC or its interval to be trusted.",
            ),
            bandTable("Period", [{ ...latest.claims, band: `From ${latest.from}` }]),
          ],
          "This check reuses the features and settings that were chosen with the later claims in view, and has the " +
            "same vehicles on both sides, so it is somewhat optimistic. Its exposures are shorter, so its AUC is not " +
            "comparable with the held-out one.",
        )
      : paragraph(
          "There is no check on the latest period, because ",
          data.labels === "same-window"
            ? "same-window rows cannot be divided into earlier and later ones."
            : "it or the time before it has too few claims.",
        ),
  );
}

export function bandTable(heading: string, bands: Band[]): Markup {
  return table(
    [heading, "Rows", "Actual", "Expected", "Ratio", ratioAxis()],
    bands.map((one) => {
      const { band, rows, actual, expected, ratio } = one;
      const text = withInterval(ratio, 2);
      const isOff = ratio.low > 1 || ratio.high < 1;
      return [
        band,
        fixed(rows),
        fixed(actual),
        fixed(expected, 1),
        isOff ? html`<b>${text}</b>` : text,
        ratioPlot(one),
      ];
    }),
    "bands",
  );
}
