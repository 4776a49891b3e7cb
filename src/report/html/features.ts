import { fixed, percent } from "../format.js";
import type { Effect, Findings } from "../model-report.js";
import { figure, html, paragraph, section, table, type Content, type Markup } from "./markup.js";
import { effectPlot } from "./plots.js";

const BAR_PIXELS = 135;

export function featureSections({ gainByFamily, gainByFeature, mainEffects }: Findings): Content {
  const title = "What the served model uses";
  if (gainByFeature.length === 0) return section(title, paragraph("It is flat, so has no gains and no main effects."));
  const bar = (share: number, greatest: number): Markup =>
    html`<span class="gain"
      ><i style="width: ${fixed((BAR_PIXELS * share) / greatest, 1)}px"></i>${percent(share)}</span
    >`;
  return [
    section(
      title,
      paragraph(
        "Gain is how far a feature's splits reduced the loss in training. Correlated features share their credit, so " +
          "it says what the model used, not what causes claims.",
      ),
      figure(
        "Gain by family",
        table(
          ["Family", "Features", "Share of gain"],
          gainByFamily.map(({ family, features, share }) => [family, features, bar(share, gainByFamily[0].share)]),
        ),
        "The static features count as one family.",
      ),
      html`<h3>Gain by feature</h3>`,
      table(
        ["Feature, and its meaning as a policyholder reads it", "Share of gain"],
        gainByFeature.map(({ feature, label, share }) => [
          html`${feature}<small>${label}</small>`,
          bar(share, gainByFeature[0].share),
        ]),
      ),
    ),
    effectsSection(mainEffects),
  ];
}

function effectsSection(effects: Effect[]): Markup {
  const heights = effects.flatMap(({ points, logOddsIfMissing }) => [
    ...points.map(({ logOdds }) => logOdds),
    logOddsIfMissing ?? 0,
  ]);
  const domain = [Math.min(...heights), Math.max(...heights)];
  const plots = effects.map((effect) => {
    // A long name may break after an underscore.
    const name = effect.feature.split(/(?<=_)/).map((part) => html`${part}<wbr />`);
    return html`<figure>
      <h4>${name}</h4>
      ${effectPlot(effect, domain)}
    </figure>`;
  });
  return section(
    "Main effects",
    paragraph(
      "Each plot shows how one feature moves the served model's annual log-odds from their mean, averaged over the " +
        "other features. A rise of 0.1 raises the odds of a claim by about 10%. The plots are in order of gain and " +
        "share one vertical scale. Dots are at quantiles of the training rows; the lines only join them, since trees " +
        "move in steps. A dotted level is the effect where the feature is undefined.",
    ),
    html`<div class="effects">${plots}</div>`,
  );
}
