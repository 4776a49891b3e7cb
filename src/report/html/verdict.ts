import { counted } from "../../common/text.js";
import { FEWEST_CLAIMS } from "../fewest-claims.js";
import { fixed, withInterval } from "../format.js";
import type { ModelReport } from "../model-report.js";
import type { Standing } from "../standing.js";
import { html, paragraph, type Content, type Markup } from "./markup.js";

export function verdictOf(report: ModelReport): Content {
  const { verdict, simulated, performance, data, gainByFeature } = report;
  const pValue = verdict.pValue < 0.0001 ? "p < 0.0001" : `p = ${verdict.pValue.toPrecision(2)}`;
  return [
    verdict.fit
      ? notice(
          "fit",
          "Fit to promote.",
          "On vehicles that took no part in its training, it beats a flat rate beyond chance, and no serious " +
            "miscalibration was found, overall or in any fifth of predicted risk.",
        )
      : notice("unfit", "Not fit to promote.", `It is refused because ${verdict.objections.join(", and ")}.`),
    simulated &&
      notice(
        "warning",
        "Simulated data.",
        "It was trained on simulated vehicles. Nothing here describes real drivers.",
      ),
    gainByFeature.length === 0 &&
      notice("warning", "A flat model.", "Training found nothing to use, so every vehicle gets the same probability."),
    data.heldOut.rowsWithClaim < FEWEST_CLAIMS &&
      notice(
        "warning",
        "Few claims.",
        `With a claim in only ${counted(data.heldOut.rowsWithClaim, "held-out row")}, the intervals are rough.`,
      ),
    paragraph(
      `On ${counted(data.heldOut.vehicles, "held-out vehicle")} its AUC is ${withInterval(performance.model.auc)}, ` +
        `where a flat rate's is ${withInterval(performance.flat.auc)}. With exposure taken out, so that a flat rate has 0.5, it is ${performance.annualAuc?.toFixed(3)}. ` +
        `Its gain in log-likelihood over the flat rate is ` +
        `${fixed(verdict.logLikelihoodGain, 1)}, and a one-sided score test gives ${pValue}. Promotion takes a gain ` +
        "above 0 and p under 0.01. The verdict does not say that it beats a GLM or another model.",
    ),
    historyOf(report),
  ];
}

export function historyOf({ createdAt, inUse, promotions }: Standing): Content {
  const history = promotions.map(
    ({ promotedBy, promotedAt, isRollback }) =>
      html`<li>${isRollback ? "Brought back" : "Promoted"} by ${promotedBy} on ${timeOf(promotedAt)}</li>`,
  );
  return [
    paragraph(
      `It was stored in this installation on ${timeOf(createdAt)}, and `,
      inUse ? "is in use." : promotions.length > 0 ? "is no longer in use." : "has never been promoted here.",
    ),
    history.length > 0 &&
      html`<ul>
        ${history}
      </ul>`,
  ];
}

export function notice(kind: string, heading: string, text: string): Markup {
  return html`<div class="notice ${kind}">
    <p><strong>${heading}</strong> ${text}</p>
  </div>`;
}

function timeOf(date: Date): string {
  return `${date.toISOString().slice(0, 10)} at ${date.toISOString().slice(11, 19)} UTC`;
}
