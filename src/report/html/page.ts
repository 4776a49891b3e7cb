import type { ModelReport } from "../model-report.js";
import { calibrationSection, stabilitySection } from "./calibration.js";
import { dataSection } from "./data.js";
import { featureSections } from "./features.js";
import { html, Markup } from "./markup.js";
import { performanceSection } from "./performance.js";
import { selectionSection } from "./selection.js";
import { STYLE } from "./style.js";
import { verdictOf } from "./verdict.js";

const PARTS = [
  verdictOf,
  dataSection,
  performanceSection,
  calibrationSection,
  stabilitySection,
  selectionSection,
  featureSections,
];

/** One file that runs no script and fetches nothing. */
export function pageOf(report: ModelReport): string {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>Model report: ${report.version}</title>
        ${new Markup(`<style>${STYLE}</style>`)}
      </head>
      <body>
        <h1>Report on a model of claim risk <small>telerisk model ${report.version}</small></h1>
        ${PARTS.map((part) => part(report))}
      </body>
    </html>`.text;
}
