import type { Outcomes } from "../dataset.js";
import { chancesOf } from "../likelihood.js";
import type { ActualExpected, Assessment, Metrics } from "../report.js";
import { actualAgainstExpected, quantileBands } from "./actual-expected.js";
import { metricsOf } from "./metrics.js";
import { rankingCurves } from "./ranking.js";
import { verdictOn } from "./verdict.js";

/** The annual log-odds of the held-out rows, by the model and by its rivals. */
interface Predictions {
  model: Float64Array;
  uncalibrated: Float64Array;
  flat: Float64Array;
  glm: Float64Array;
  baseline?: Float64Array;
}

export function assess(outcomes: Outcomes, prior: number, predictions: Predictions): Assessment {
  const { model, uncalibrated, flat, glm, baseline } = predictions;
  const measure = (logOdds: Float64Array): Metrics => metricsOf(chancesOf(logOdds, outcomes), outcomes, prior);
  // By annual risk: deciles of the probability over exposure would mostly sort the rows by their exposure.
  const byDecile = (logOdds: Float64Array): ActualExpected[] =>
    actualAgainstExpected(chancesOf(logOdds, outcomes), outcomes, quantileBands(logOdds, 10));
  const performance = {
    model: measure(model),
    flat: measure(flat),
    baseline: baseline ? measure(baseline) : null,
    glm: measure(glm),
  };
  return {
    auc: performance.model.auc?.value ?? null,
    verdict: verdictOn(model, flat, outcomes),
    prior,
    performance,
    ...rankingCurves(chancesOf(model, outcomes), outcomes.claimed),
    deciles: { before: byDecile(uncalibrated), after: byDecile(model) },
  };
}
