import { counted } from "../../common/text.js";
import { fixed, percent } from "../format.js";
import type { Counts, Findings } from "../model-report.js";
import { paragraph, section, table, type Markup } from "./markup.js";

const ROWS = {
  forward:
    "A row is a vehicle at a cut-off, with features from its driving before that day and whether it had a claim in up " +
    "to a year after it. The time for which its claims are known is its exposure. A vehicle has several cut-offs whose " +
    "years overlap, so one claim can count in several rows.",
  "same-window":
    "A row is one enrolment of a vehicle, with features and claims from the same two years at most. The time for which " +
    "its claims are known is its exposure. A crash leaves a gap in the driving, so the figures below can show skill " +
    "where there is none.",
};

const BASES = {
  rates: "Rates per observed day",
  totals: "Totals over the window, which make a short history look safe",
};

export function dataSection({ data, settings, gainByFeature }: Findings): Markup {
  const sizes = ({ vehicles, rows, rowsWithClaim, years }: Counts): string[] =>
    [vehicles, rows, rowsWithClaim, years].map((size) => fixed(size));
  const growth = [
    `Ridge penalty ${settings.l2}`,
    `least curvature in a leaf ${fixed(settings.leastCurvature, 1)}`,
    settings.randomCuts ? "random cuts" : "best cuts",
    settings.balanced ? "class weights" : "no class weights",
  ];
  return section(
    "Data and settings",
    paragraph("The model gives the probability of at least one claim in a year. ", ROWS[data.labels]),
    paragraph(
      "A quarter of the vehicles were held out of every choice. The tests in this report are of a fit that never saw " +
        "them. The served model was then fitted again on all vehicles with the same choices, so it has no held-out " +
        "test of its own. Intervals are 95%, and take the vehicle as the independent unit.",
    ),
    table(
      ["", "Vehicles", "Rows", "Rows with a claim", "Rows' exposure, years"],
      [
        ["All", ...sizes(data.all)],
        ["Held out", ...sizes(data.heldOut)],
      ],
    ),
    table(
      [],
      [
        ["Claims", `${data.claimsFrom} to ${data.claimsTo}, as known before ${data.asOf}`],
        ["Recipe, labels and seed", `${data.recipe}, ${data.labels}, ${settings.seed}`],
        [
          "Features",
          `${fixed(gainByFeature.length)} in use; selection started from ${counted(data.baseFeatures, "base feature")}`,
        ],
        ["Basis of the features", BASES[data.basis]],
        [
          "Boosting",
          `${counted(settings.trees, "tree")} of depth ${settings.depth}, at rate ${+settings.rate.toPrecision(3)}`,
        ],
        ["Growth of a tree", growth.join(", ")],
        [
          "Sampling",
          `${percent(settings.rowShare, 0)} of rows without a claim for a tree, ` +
            `${percent(settings.featureShare, 0)} of features for a split`,
        ],
        [
          "Constraints",
          settings.monotone ? "Risk never falls as a mileage or speeding feature rises, the others held" : "None",
        ],
      ],
      "facts",
    ),
  );
}
