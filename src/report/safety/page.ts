import * as Plot from "@observablehq/plot";
import { counted } from "../../common/text.js";
import { BEHAVIOUR_LABELS, medianOf, QUANTILES, segmentName, type Behaviour, type Segment } from "../../safety/card.js";
import { RECENT_DAYS } from "../../safety/drivers.js";
import { shareBelow } from "../../safety/fit/curve.js";
import { EVENT_TYPES } from "../../telemetry/events/event.js";
import { fixed, percent } from "../format.js";
import { figure, paragraph, section, sideBySide, table, type Content, type Markup } from "../html/markup.js";
import { framed } from "../html/page.js";
import { draw } from "../html/plots.js";
import { GREY, INK } from "../html/style.js";
import { historyOf, notice } from "../html/verdict.js";
import type { SafetyReport } from "./safety-report.js";

export function safetyPageOf(report: SafetyReport): string {
  return framed("driver safety", report.version, [
    verdictOf(report),
    segmentsSection(report),
    driftSection(report),
    report.segments.filter(({ behaviours }) => behaviours.length > 0).map(fitSection),
  ]);
}

function verdictOf(report: SafetyReport): Content {
  const { objections, simulated, drift } = report;
  return [
    objections.length > 0
      ? notice("unfit", "Not fit to promote.", `It is refused because ${objections.join(", and ")}.`)
      : notice("fit", "Fit to promote.", "It ranks drivers by their events. It has not been tested against claims."),
    simulated && notice("warning", "Simulated data.", "Nothing here describes real drivers."),
    drift.behaviours.some(({ hasDrifted }) => hasDrifted) &&
      notice("warning", "Drift.", "Check that events still arrive as they did. If they do, train it again."),
    historyOf(report),
  ];
}

function segmentsSection({ asOf, settings, segments }: SafetyReport): Content {
  const weights = EVENT_TYPES.map((type) => `${BEHAVIOUR_LABELS[type].toLowerCase()} ${settings.weights[type]}`);
  const rows = segments.map((segment) => [
    segmentName(segment),
    fixed(segment.drivers),
    segment.refusal === null ? "Yes" : `No, as ${segment.refusal}`,
  ]);
  return section(
    "Segments",
    paragraph(
      `From the ${settings.window} days before ${asOf}, of drivers with ${fixed(settings.minKm)} km on `,
      `${counted(settings.minDays, "day")} or more. The weights are ${weights.join(", ")}.`,
    ),
    table(["Vehicle, country, device", "Drivers", "Scored"], rows),
  );
}

function driftSection({ drift }: SafetyReport): Content {
  const rows = drift.behaviours.map(({ segment, type, drivers, distance, recentRatio, hasDrifted }) => [
    segment,
    BEHAVIOUR_LABELS[type],
    fixed(drivers),
    distance !== null && fixed(distance, 3),
    recentRatio !== null && fixed(recentRatio, 2),
    hasDrifted ? "Yes" : "No",
  ]);
  return (
    rows.length > 0 &&
    section(
      "Drift",
      paragraph(
        `The book as of ${drift.asOf}, against the curves. The recent rate is that of the last ${RECENT_DAYS} days `,
        "over that at training, where there was enough driving to tell.",
      ),
      table(["Segment", "Behaviour", "Drivers", "Distance", "Recent rate", "Drifted"], rows),
    )
  );
}

function fitSection(segment: Segment): Content {
  const rows = segment.behaviours.map((behaviour) => [
    BEHAVIOUR_LABELS[behaviour.type],
    fixed(behaviour.drivers),
    percent(behaviour.lowest === 0 ? behaviour.shareAtLowest : 0),
    fixed(100 * medianOf(behaviour), 2),
    fixed(behaviour.capped),
    behaviour.distribution.family,
    fixed(behaviour.distance, 3),
  ]);
  const caption = "The line is the fitted curve, and the dots are the drivers' own percentiles.";
  const figures = segment.behaviours.map((one) => figure(BEHAVIOUR_LABELS[one.type], fitPlot(one), caption));
  return section(
    `Fit: ${segmentName(segment)}`,
    table(["Behaviour", "Drivers", "With none", "Median in 100 km", "Capped", "Curve", "Distance"], rows),
    sideBySide(figures),
  );
}

function fitPlot(behaviour: Behaviour): Markup {
  const top = 1.2 * behaviour.quantiles[QUANTILES.length - 1];
  const curve = Array.from({ length: 61 }, (_, step) => (top * step) / 60).map((rate) => [
    100 * rate,
    shareBelow(behaviour, rate),
  ]);
  const seen = behaviour.quantiles.map((rate, index) => [100 * rate, QUANTILES[index]]);
  return draw("Fitted and actual shares of drivers", {
    height: 200,
    x: { label: "Events in 100 km", ticks: 5 },
    y: { label: "Drivers with fewer", domain: [0, 1], tickFormat: "%", ticks: 5 },
    marks: [Plot.line(curve, { stroke: GREY, strokeWidth: 2 }), Plot.dot(seen, { fill: INK, r: 2.5 })],
  });
}
