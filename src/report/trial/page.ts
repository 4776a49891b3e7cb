import * as Plot from "@observablehq/plot";
import { fixed } from "../format.js";
import { figure, html, paragraph, section, sideBySide, table, type Markup } from "../html/markup.js";
import { page } from "../html/page.js";
import { draw } from "../html/plots.js";
import { GREY, INK } from "../html/style.js";
import { nameOfBand } from "../compare/movement.js";
import type { LossRatioBand } from "./loss-ratios.js";
import type { Trial } from "./try-plan.js";
import { aboutClaims, aboutPassThrough, lossRatioRows, premiumRows, whoPays } from "./wording.js";

const tableOf = ([headings, ...rows]: string[][]): Markup => table(headings, rows);

export function trialPageOf(trial: Trial): string {
  const { plan, replaces, asOf, riskVersion, simulated, pastClaims } = trial;
  const heading = html`Trial of plan ${plan.id}: ${plan.name}
    <small>Against plan ${replaces.id} (${replaces.name}), as of ${asOf}, with model ${riskVersion}</small>`;
  return page(`Trial of plan ${plan.id}`, heading, [
    simulated &&
      html`<div class="notice">
        <p>Its models were trained on simulated data, and say nothing of real drivers.</p>
      </div>`,
    section(
      "Who pays what",
      paragraph(whoPays(trial)),
      sideBySide(
        figure("Change in premium", changePlot(trial), "Enrolled vehicles."),
        figure("Factors", factorPlot(trial), "Rated vehicles: this plan in blue, and the one before in grey."),
      ),
      tableOf(premiumRows(trial)),
    ),
    section(
      "Past claims",
      paragraph(aboutClaims(trial)),
      pastClaims &&
        sideBySide(lossRatios("factor", pastClaims.byFactor), lossRatios("base premium", pastClaims.byBasePremium)),
      paragraph(aboutPassThrough(trial)),
    ),
  ]);
}

function changePlot({ movement: { bands } }: Trial): Markup {
  return draw("Vehicles by change in premium", {
    marginLeft: 96,
    x: { label: "Vehicles", tickFormat: (count: number) => fixed(count), ticks: 5 },
    y: { label: null, domain: bands.map(nameOfBand), grid: false },
    marks: [Plot.barX(bands, { x: "vehicles", y: nameOfBand, fill: INK })],
  });
}

function factorPlot({ factors }: Trial): Markup {
  const bin = { x1: "from", x2: "to", inset: 0.5 };
  return draw("Vehicles by factor", {
    x: { label: "Factor" },
    y: { label: "Vehicles" },
    marks: [
      Plot.rectY(factors, { ...bin, y: "before", fill: GREY, fillOpacity: 0.45 }),
      Plot.rectY(factors, { ...bin, y: "after", fill: INK, inset: undefined, insetLeft: 3, insetRight: 3 }),
    ],
  });
}

function lossRatios(by: "factor" | "base premium", bands: LossRatioBand[]): Markup {
  const fifth = { x: (_: unknown, index: number) => index + 1, marker: "dot" as const };
  const plot = draw(`Loss ratio by ${by}`, {
    height: 220,
    x: { type: "point", label: `Band of ${by}, lowest first`, tickFormat: "d" },
    y: { label: "Loss ratio", tickFormat: "%", zero: true, nice: true },
    marks: [
      Plot.line(bands, { ...fifth, y: "withoutPlan", stroke: GREY }),
      Plot.line(bands, { ...fifth, y: "withPlan", stroke: INK }),
    ],
  });
  return figure(
    `Loss ratio by ${by}`,
    [plot, tableOf(lossRatioRows(by, bands))],
    "With the plan in blue, and base premiums alone in grey.",
  );
}
