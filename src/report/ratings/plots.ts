import * as Plot from "@observablehq/plot";
import type { MethodRanking, Placed } from "../../ratings/rankings.js";
import { html, Markup } from "../html/markup.js";
import { draw } from "../html/plots.js";
import { INK } from "../html/style.js";

/** Okabe and Ito's, which the colour-blind can tell apart. */
const COLOURS = ["#0072b2", "#56b4e9", "#009e73", "#e69f00", "#d55e00"];
const BAR_HEIGHT = 17;
const STARS = [1, 2, 3, 4, 5];

const spaced = (name: string): string => name.replaceAll("_", " ");

/** The leading attributes' points, each bar made up of those that it has in the parts. */
export function pointsPlot(leading: Placed[], parts: { name: string; attributes: Placed[] }[]): Markup {
  const domain = leading.map(({ attribute }) => attribute);
  const bars = parts.flatMap(({ attributes }, part) =>
    attributes
      .filter(({ attribute }) => domain.includes(attribute))
      .map((placed) => ({ ...placed, colour: COLOURS[part] })),
  );
  const plot = draw("Points by attribute", {
    ...{
      width: 760,
      height: BAR_HEIGHT * leading.length + 40,
      marginLeft: 200,
      marginRight: 36,
      marginTop: 4,
      grid: false,
    },
    x: { label: "Points", grid: true },
    y: { domain, label: null, tickFormat: spaced, tickSize: 0 },
    marks: [
      Plot.barX(bars, { x: "points", y: "attribute", fill: "colour" }),
      Plot.text(leading, { x: "points", y: "attribute", text: "points", textAnchor: "start", dx: 4 }),
    ],
  });
  const key = parts.map(({ name }, part) => html`<span style="color: ${COLOURS[part]}">■</span> ${name} &ensp; `);
  return html`<small>${key}</small>${plot}`;
}

export function scorePlot(scores: MethodRanking["attributes"], label: string): Markup {
  return draw(label, {
    ...{ height: BAR_HEIGHT * scores.length + 40, marginLeft: 180, marginTop: 4, grid: false },
    x: { label, ticks: 3, grid: true, labelArrow: "none" },
    y: { domain: scores.map(({ attribute }) => attribute), label: null, tickFormat: spaced, tickSize: 0 },
    marks: [Plot.barX(scores, { x: "score", y: "attribute", fill: INK })],
  });
}

export function confusionPlot(confusion: number[][]): Markup {
  const cells = confusion.flatMap((row, y) => row.map((count, x) => ({ x: x + 1, y: y + 1, count })));
  const most = Math.max(...cells.map(({ count }) => count));
  const ink = ({ count }: { count: number }): string => (count > most / 2 ? "white" : "black");
  return draw("Surveyed and predicted stars", {
    ...{ height: 176, marginTop: 4, grid: false },
    x: { domain: STARS, label: "Predicted stars" },
    y: { domain: STARS.toReversed(), label: "Surveyed stars" },
    opacity: { domain: [0, most], range: [0.04, 1] },
    marks: [
      Plot.cell(cells, { x: "x", y: "y", fill: INK, fillOpacity: "count" }),
      Plot.text(cells, { x: "x", y: "y", text: "count", fill: ink }),
    ],
  });
}
