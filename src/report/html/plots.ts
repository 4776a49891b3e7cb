// A user's text goes into a plot only as a text node, which is escaped, and never as an attribute.
import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import type { EliminationStep, LiftPoint, RocPoint } from "../../learn/report.js";
import type { FactorSummary } from "../../severity/severity-model.js";
import type { Band, Effect } from "../model-report.js";
import { Markup } from "./markup.js";
import { GREY, INK } from "./style.js";

const CHANCE = { stroke: GREY, strokeDasharray: "4,3" };

export function draw(ariaLabel: string, options: Plot.PlotOptions): Markup {
  const { document } = parseHTML("<!doctype html><html><body></body></html>");
  const frame = { width: 366, height: 280, marginLeft: 52, marginTop: 24, marginBottom: 36, grid: true };
  return new Markup(Plot.plot({ document, ariaLabel, ...frame, ...options }).outerHTML);
}

function diagonal(top: number): Plot.Markish {
  return Plot.line([0, top], { x: (end: number) => end, y: (end: number) => end, ...CHANCE });
}

export function rocPlot(roc: RocPoint[]): Markup {
  return draw("ROC curve", {
    x: { label: "Rows without a claim that are flagged", tickFormat: "%", ticks: 5 },
    y: { label: "Rows with a claim that are flagged", tickFormat: "%", ticks: 5 },
    marks: [diagonal(1), Plot.line(roc, { x: "falsePositiveRate", y: "truePositiveRate", stroke: INK })],
  });
}

export function liftPlot(lift: LiftPoint[]): Markup {
  return draw("Lift curve", {
    x: { label: "Share of rows, highest probability first", tickFormat: "%", domain: [0, 1], ticks: 5 },
    y: { label: "Lift", zero: true, nice: true },
    marks: [Plot.ruleY([1], CHANCE), Plot.line(lift, { x: "rowShare", y: "lift", stroke: INK })],
  });
}

/** A band's shares of rows with a claim: expected, actual, and the ends of the actual one's interval. */
export function sharesOf({ rows, actual, expected, ratio }: Band): Record<"x" | "y" | "low" | "high", number> {
  const x = expected / rows;
  return { x, y: actual / rows, low: x * ratio.low, high: Math.min(1, x * ratio.high) };
}

export function calibrationPlot(bands: Band[], top: number): Markup {
  const points = bands.map(sharesOf);
  const axis = { domain: [0, top], tickFormat: "~%", ticks: 5 };
  return draw("Calibration by decile", {
    x: { ...axis, label: "Expected share with a claim" },
    y: { ...axis, label: "Actual share" },
    marks: [
      diagonal(top),
      Plot.ruleX(points, { x: "x", y1: "low", y2: "high", stroke: INK, strokeOpacity: 0.6 }),
      Plot.dot(points, { x: "x", y: "y", fill: INK }),
    ],
  });
}

export function eliminationPlot(steps: EliminationStep[], metric: "logLoss" | "auc"): Markup {
  const at = { x: "features", y: metric };
  const chosen = steps.filter((step) => step.chosen);
  return draw("Elimination curve", {
    height: 220,
    // Each step keeps the same share, so even spacing is close to a log scale.
    x: { type: "point", label: "Features", tickFormat: "d" },
    y: { label: metric === "auc" ? "AUC" : "Log loss", inset: 10, ticks: 5 },
    marks: [Plot.line(steps, { ...at, stroke: INK, marker: "dot" }), Plot.dot(chosen, { ...at, r: 7 })],
  });
}

export function effectPlot({ points, unit, logOddsIfMissing }: Effect, domain: number[]): Markup {
  return draw("Main effect", {
    ...{ width: 242, height: 124, marginLeft: 36, marginTop: 8, marginBottom: 32 },
    x: { label: unit, ticks: 3, labelArrow: "none" },
    y: { label: null, domain, ticks: 4, nice: true },
    marks: [
      Plot.ruleY([0], { stroke: GREY }),
      Plot.ruleY(logOddsIfMissing === null ? [] : [logOddsIfMissing], { stroke: INK, strokeDasharray: "2,3" }),
      Plot.line(points, { x: "value", y: "logOdds", stroke: INK, strokeWidth: 1.2 }),
      Plot.dot(points, { x: "value", y: "logOdds", fill: INK, r: 1.8 }),
    ],
  });
}

const RATIO = { width: 180, marginLeft: 8, marginRight: 8, marginTop: 0, grid: false };
const RATIO_SCALE = { domain: [0, 3], clamp: true };

/** The heading of a column of `ratioPlot`s. */
export function ratioAxis(): Markup {
  const x = {
    ...RATIO_SCALE,
    axis: "top" as const,
    ticks: [0, 1, 2, 3],
    tickFormat: (at: number) => (at < 3 ? `${at}` : "3+"),
  };
  return draw("Scale of actual over expected", { ...RATIO, height: 22, marginTop: 21, marginBottom: 0, x });
}

export function ratioPlot({ ratio }: Band): Markup {
  return draw("Actual over expected", {
    ...{ ...RATIO, height: 26, marginBottom: 0 },
    x: { ...RATIO_SCALE, axis: null },
    marks: [
      Plot.ruleX([1], { stroke: GREY }),
      Plot.ruleY([ratio], { x1: "low", x2: "high", y: null, stroke: INK, strokeWidth: 1.5 }),
      Plot.dotX([ratio.value], { fill: INK }),
    ],
  });
}

const LONGEST_NAME = 36;

/** The factors in a column, with the target's arrows on the left and the others on the right. */
export function networkPlot(factors: FactorSummary[]): Markup {
  const names = factors.map(({ name }) => name);
  const arrows = factors.flatMap(({ parents, isTarget }, to) =>
    parents
      .map((parent) => names.indexOf(parent))
      .map((from) => ({ from, to, ofTarget: isTarget || factors[from].isTarget })),
  );
  const half = 20 + 3.4 * Math.min(LONGEST_NAME, Math.max(...names.map(({ length }) => length)));
  // An arc bulges by about a quarter of its length, and must stay on the page.
  const bend = Math.min(55, 2_000 / factors.length);
  const arcs = (ofTarget: boolean, x: number, stroke: string): Plot.Markish =>
    Plot.arrow(
      arrows.filter((arrow) => arrow.ofTarget === ofTarget),
      {
        x,
        y1: "from",
        y2: "to",
        bend: ofTarget ? bend : -bend,
        sweep: "+y",
        stroke,
        strokeWidth: 1,
        headLength: 11,
        inset: 5,
      },
    );
  const rows = factors.map((factor, y) => ({ ...factor, y }));
  const dots = (x: number): Plot.Markish =>
    Plot.dot(rows, {
      x,
      y: "y",
      r: 3,
      stroke: INK,
      fill: ({ isAssumed }: FactorSummary) => (isAssumed ? "white" : INK),
    });
  const text = ({ name }: FactorSummary): string =>
    name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name;
  return draw("The network", {
    ...{
      width: 760,
      height: 24 * factors.length + 20,
      marginLeft: 0,
      marginRight: 0,
      marginTop: 10,
      marginBottom: 10,
      grid: false,
    },
    x: { domain: [-380, 380], axis: null },
    y: { domain: [factors.length - 0.5, -0.5], axis: null },
    marks: [
      [arcs(true, -half, GREY), arcs(false, half, INK), dots(-half), dots(half)],
      Plot.text(
        rows.filter(({ isTarget }) => !isTarget),
        { x: 0, y: "y", text, fontSize: 12 },
      ),
      Plot.text(
        rows.filter(({ isTarget }) => isTarget),
        { x: 0, y: "y", text, fontSize: 12, fontWeight: "bold" },
      ),
    ],
  });
}
