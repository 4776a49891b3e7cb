import { counted } from "../../common/text.js";
import type { Errors, RankingMethod, UserCard } from "../../ratings/card.js";
import type { Rankings } from "../../ratings/rankings.js";
import type { RoadUser } from "../../ratings/segments/segment.js";
import { LEAST_GAIN } from "../../ratings/training/judge.js";
import { fixed, percent } from "../format.js";
import { figure, paragraph, section, sideBySide, table, type Content } from "../html/markup.js";
import { framed } from "../html/page.js";
import { historyOf, notice } from "../html/verdict.js";
import { confusionPlot, pointsPlot, scorePlot } from "./plots.js";
import type { RoadsReport } from "./roads-report.js";

const USERS: Record<RoadUser, string> = {
  car: "Cars",
  motorcycle: "Motorcycles",
  pedestrian: "Pedestrians",
  bicycle: "Cyclists",
};

const GAIN = "Share of the fall in error";
const METHODS: Record<RankingMethod, { title: string; score: string }> = {
  chi_squared: { title: "Chi-squared", score: "Mean over its values" },
  mutual_information: { title: "Mutual information", score: "Mean over its values, in nats" },
  forest: { title: "Random forest", score: GAIN },
  boosting: { title: "Gradient boosting", score: GAIN },
  symmetric: { title: "Symmetric boosting", score: GAIN },
};

export function roadsPageOf(report: RoadsReport): string {
  const { users, rankings, version } = report;
  return framed("road star ratings", version, [
    verdictOf(report),
    overallSection(report),
    users.map((user, at) => section(USERS[user.roadUser], performanceOf(user), rankingsOf(user, rankings.users[at]))),
  ]);
}

function verdictOf(report: RoadsReport): Content {
  const { objections, simulated, users, leftOut } = report;
  const served = users.filter(({ isFit }) => isFit).map(({ roadUser }) => USERS[roadUser].toLowerCase());
  const margin = `at least ${percent(LEAST_GAIN, 0)} below that of guessing the mean`;
  return [
    objections.length > 0
      ? notice("unfit", "Not fit to promote.", `It is refused because ${objections.join(", and ")}.`)
      : notice(
          "fit",
          "Fit to promote.",
          `For ${new Intl.ListFormat("en-GB").format(served)}, its error on held-out segments is ${margin}.`,
        ),
    simulated &&
      notice("warning", "Simulated data.", "Its stars come from a made-up rule. Nothing here describes real roads."),
    users.some(({ foldedBy }) => foldedBy === "stretch") &&
      notice(
        "warning",
        "Few roads.",
        "It was tested on other stretches of the roads that it learnt from, so expect larger errors on a new road.",
      ),
    leftOut.map(({ roadUser, reason }) => notice("warning", `${USERS[roadUser]}.`, `They are left out, as ${reason}.`)),
    historyOf(report),
  ];
}

function overallSection({ rankings: { overall, users }, attributes }: RoadsReport): Content {
  const parts = users.map(({ roadUser, attributes }) => ({ name: USERS[roadUser], attributes }));
  return section(
    "The attributes that matter most",
    paragraph(
      `Five methods rank the ${counted(attributes.length, "attribute")} that differ between the rated segments, for each road user. ` +
        "The first of a ranking gets 30 points, and the thirtieth 1. Points show order and not size: a method's own scores, below, show where its ranking turns into noise.",
    ),
    figure(
      "Points over all road users",
      pointsPlot(overall.slice(0, 30), parts),
      "They show association, not cause. An attribute with many values gathers points by chance, and so can pass one that matters to a single road user.",
    ),
  );
}

function performanceOf({ segments, foldedBy, groups, isFit, members, heldOut }: UserCard): Content {
  const figures = ({ rmse, mae, exact }: Errors): string[] => [fixed(rmse, 3), fixed(mae, 3), percent(exact)];
  return [
    !isFit &&
      notice(
        "unfit",
        "Not served.",
        "It does too little better than guessing the mean, and its rankings may be noise.",
      ),
    paragraph(
      `Of ${counted(segments, "segment")} on ${groups} ${foldedBy === "road" ? "roads" : "stretches"}, ${fixed(heldOut.segments)} were held out, `,
      `each ${foldedBy} whole, and took no part in tuning. Errors are in stars. The served models are learnt from all.`,
      heldOut.auc !== null && ` For telling one- and two-star segments from the rest, AUC is ${fixed(heldOut.auc, 3)}.`,
    ),
    table(
      ["Model", "Trees", "Depth", "Weight", "Root mean square error", "Mean error", "Right, when rounded"],
      [
        ...members.map(({ regressor, trees, depth, weight, errors }) => [
          METHODS[regressor].title,
          trees,
          depth,
          percent(weight, 0),
          ...figures(errors),
        ]),
        ["Ensemble", "", "", "", ...figures(heldOut.ensemble)],
        ["Guessing the mean", "", "", "", ...figures(heldOut.flat)],
      ],
    ),
  ];
}

function rankingsOf({ heldOut }: UserCard, { attributes, methods }: Rankings["users"][number]): Content {
  const parts = methods.map(({ method, attributes }) => ({ name: METHODS[method].title, attributes }));
  return [
    figure("Points over the five rankings", pointsPlot(attributes.slice(0, 15), parts), ""),
    sideBySide(
      methods.map(({ method, attributes }) =>
        figure(METHODS[method].title, scorePlot(attributes.slice(0, 8), METHODS[method].score), ""),
      ),
      figure("The ensemble on held-out segments", confusionPlot(heldOut.confusion), ""),
    ),
  ];
}
