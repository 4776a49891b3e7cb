import type { ModelReport } from "../model-report.js";
import { calibrationSection, stabilitySection } from "./calibration.js";
import { dataSection } from "./data.js";
import { featureSections } from "./features.js";
import { html, Markup, type Content } from "./markup.js";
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

export function pageOf(report: ModelReport): string {
  return framed(
    "claim risk",
    report.version,
    PARTS.map((part) => part(report)),
  );
}

export function framed(subject: string, version: string, parts: Content): string {
  return page(
    `Model report: ${version}`,
    html`Report on a model of ${subject} <small>telerisk model ${version}</small>`,
    parts,
  );
}

/** One file that runs no script and fetches nothing. */
export function page(title: string, heading: Content, parts: Content): string {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>${title}</title>
        ${new Markup(`<style>${STYLE}</style>`)}
      </head>
      <body>
        <h1>${heading}</h1>
        ${parts}
      </body>
    </html>`.text;
}
