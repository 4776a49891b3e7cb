import { sum } from "./arithmetic.js";
import type { TrainingPool } from "./boost/pool.js";
import type { Division } from "./boost/task.js";
import { flatLogOdds } from "./calibration.js";
import { binsOf, type Candidate } from "./candidates.js";
import { outcomesOf, type Dataset, type Outcomes } from "./dataset.js";
import { sigmoid } from "./exposure.js";
import { modelOf, testLogOdds, type Fitted } from "./fitted.js";
import type { CalibratedModel } from "./model.js";
import type { Counts, FeatureGain, TrainingReport } from "./report.js";
import { assess } from "./validation/assess.js";
import { mainEffects } from "./validation/main-effects.js";

export interface Trained {
  model: CalibratedModel;
  report: TrainingReport;
  /** What a model that never saw these rows says of them. */
  heldOut: { rows: Int32Array; annualProbability: Float64Array };
  /** The training data with just the model's features, those from families included. `refit` takes this. */
  inputs: Dataset;
}

export interface TrainingRun extends Pick<TrainingReport, "recipe" | "settings" | "selection"> {
  outcomes: Outcomes;
  candidates: Candidate[];
  baselineFeature?: string;
  division: Division;
  /** Trained on the division's training rows. The report's figures are this one's. */
  tested: Fitted;
  served: Fitted;
}

/** Fits the rivals, and writes the report. */
export async function conclude(pool: TrainingPool, run: TrainingRun): Promise<Trained> {
  const { recipe, settings, selection, outcomes, candidates, division, tested, served } = run;
  const alone = candidates.filter(({ feature }) => feature.name === run.baselineFeature);
  const rivals = alone.length > 0 ? [candidates, alone] : [candidates];
  const [glm, baseline] = await pool.fitGlms(rivals.map((set) => ({ ...division, outcomes, columns: binsOf(set) })));

  const [training, heldOut] = [outcomesOf(outcomes, division.train), outcomesOf(outcomes, division.test)];
  const logOdds = testLogOdds(tested);
  const assessment = assess(heldOut, sum(training.claimed) / training.claimed.length, {
    model: logOdds,
    uncalibrated: tested.fit.testScores.map((score) => tested.base + score),
    flat: new Float64Array(logOdds.length).fill(flatLogOdds(training)),
    glm,
    baseline,
  });
  const model = modelOf(served);
  const report = {
    recipe,
    settings,
    selection,
    baselineFeature: alone.at(0)?.feature.name ?? null,
    counts: { all: countsOf(outcomes), heldOut: countsOf(heldOut), baseFeatures: candidates.length },
    ...assessment,
    gains: gainsOf(served),
    mainEffects: mainEffects(model, binsOf(served.candidates)),
  };
  return {
    model,
    report,
    heldOut: { rows: division.test, annualProbability: logOdds.map(sigmoid) },
    inputs: { ...outcomes, features: model.features, columns: served.candidates.map(({ values }) => values) },
  };
}

function countsOf({ claimed, exposure, group }: Outcomes): Counts {
  return { rows: claimed.length, groups: new Set(group).size, claims: sum(claimed), years: sum(exposure) };
}

function gainsOf({ candidates, fit }: Fitted): FeatureGain[] {
  const total = sum(fit.gains) || 1;
  return candidates
    .map(({ feature, family }, column) => ({ feature: feature.name, family, share: fit.gains[column] / total }))
    .sort((a, b) => b.share - a.share);
}
