import { clamp, errorWithin, indexOfLeast, mean, sum } from "../arithmetic.js";
import type { BinnedColumn } from "../boost/bins.js";
import type { TrainingPool } from "../boost/pool.js";
import { TREES_PER_CHECK, type Division, type Fit } from "../boost/task.js";
import { concatenate, pick, type Targets } from "../dataset.js";
import { dealGroups, joinRows, leaveOut } from "../selection/folds.js";
import { bestWeights, mix, type Blend } from "./blend.js";
import { choicesFor, REGRESSORS, type Regressor, type RegressorSettings } from "./settings.js";

/** One of these parts is held out, so the rows must be of at least as many groups. */
export const PARTS = 5;
const TUNING_FOLDS = 3;
const PATIENCE = 4;

export interface Regression {
  columns: BinnedColumn[];
  outcomes: Targets;
  /** Those that have a target. */
  rows: Int32Array;
  seed: number;
}

export interface TrainedBlend {
  /** Learnt from all the rows. */
  blend: Blend;
  /** For each regressor, what tuning chose, and each column's fall in training loss. */
  members: { settings: RegressorSettings; gains: Float64Array }[];
  /** Rows that no choice was made on, as predicted by fits on the others. `flat` is the others' mean. */
  heldOut: { rows: Int32Array; flat: number; members: Float64Array[]; blend: Float64Array };
}

/** Tunes the three regressors and their weights by cross-validation, and tests them. No group is ever parted. */
export async function trainBlend(pool: TrainingPool, regression: Regression): Promise<TrainedBlend> {
  const { outcomes, rows, seed } = regression;
  const { range } = outcomes;
  // With every row counted as a claim, the parts come out alike in size.
  const sizes = { group: outcomes.group, claimed: new Uint8Array(outcomes.group.length).fill(1) };
  const division = leaveOut(dealGroups(sizes, rows, PARTS, seed), 1);
  const parts = dealGroups(sizes, division.train, TUNING_FOLDS, seed);
  const folds = parts.map((_, part) => leaveOut(parts, part));
  const fitter = new Fitter(pool, regression);

  const members = await Promise.all(
    REGRESSORS.map(async (regressor) => {
      const { settings, outOfFold } = await tune(fitter, regressor, folds, rows.length);
      const [tested, served] = await Promise.all([
        fitter.fit(regressor, settings, division),
        fitter.fit(regressor, settings, { train: rows, test: new Int32Array() }, { keepTrees: true }),
      ]);
      return { settings, outOfFold, tested: tested.predictions, served };
    }),
  );
  const weights = bestWeights(
    members.map(({ outOfFold }) => outOfFold),
    pick(outcomes.target, joinRows(parts)),
    range,
  );
  const tested = members.map((member) => member.tested);
  const inRange = (values: Float64Array): Float64Array => values.map((value) => clamp(value, ...range));
  return {
    blend: {
      base: fitter.meanOf(rows),
      range,
      members: members.map(({ served }, at) => ({ weight: weights[at], trees: served.trees })),
    },
    members: members.map(({ settings, served }) => ({ settings, gains: served.gains })),
    heldOut: {
      rows: division.test,
      flat: fitter.meanOf(division.train),
      members: tested.map(inRange),
      blend: inRange(mix(tested, weights)),
    },
  };
}

/** A booster keeps the mean of the numbers of trees at which its folds did best. */
async function tune(
  fitter: Fitter,
  regressor: Regressor,
  folds: Division[],
  rowCount: number,
): Promise<{ settings: RegressorSettings; outOfFold: Float64Array }> {
  const isBoosted = regressor !== "forest";
  const trials = await Promise.all(
    choicesFor(regressor, rowCount).map(async (settings) => {
      const extra = isBoosted ? { patience: PATIENCE } : {};
      const fits = await Promise.all(folds.map((fold) => fitter.fit(regressor, settings, fold, extra)));
      const checks = Math.max(1, Math.round(mean(fits.map(({ losses }) => indexOfLeast(losses)))));
      return {
        settings: isBoosted ? { ...settings, trees: checks * TREES_PER_CHECK } : settings,
        outOfFold: concatenate(
          Float64Array,
          fits.map(({ predictions }) => predictions),
        ),
        error: sum(fits.map(({ error }) => error)),
      };
    }),
  );
  return trials[indexOfLeast(trials.map(({ error }) => error))];
}

class Fitter {
  constructor(
    private readonly pool: TrainingPool,
    private readonly regression: Regression,
  ) {}

  meanOf(rows: Int32Array): number {
    return Math.fround(mean(pick(this.regression.outcomes.target, rows)));
  }

  /** `predictions` and their squared `error` are of the test rows. */
  async fit(
    regressor: Regressor,
    settings: RegressorSettings,
    division: Division,
    extra: { patience?: number; keepTrees?: true } = {},
  ): Promise<Fit & { predictions: Float64Array; error: number }> {
    const { columns, outcomes, seed } = this.regression;
    const base = this.meanOf(division.train);
    const fit = await this.pool.fitRegressor({
      regressor,
      settings,
      columns,
      outcomes,
      seed,
      base,
      ...division,
      ...extra,
    });
    const predictions = fit.testScores.map((score) => base + score);
    return {
      ...fit,
      predictions,
      error: errorWithin(outcomes.range, predictions, pick(outcomes.target, division.test)),
    };
  }
}
