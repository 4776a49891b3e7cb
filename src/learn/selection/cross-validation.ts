import { mean } from "../arithmetic.js";
import type { TrainingPool } from "../boost/pool.js";
import { startingLogOdds, type BoosterSettings } from "../boost/settings.js";
import type { Division, Fit } from "../boost/task.js";
import { binsOf, type Candidate } from "../candidates.js";
import { concatenate, outcomesOf, type Outcomes } from "../dataset.js";
import { chancesOf, lossesOf } from "../likelihood.js";
import { hash } from "../random.js";
import { areaUnderRoc } from "../validation/ranking.js";
import { joinRows, leaveOut } from "./folds.js";

/**
 * The features chosen so far. Each fold has its own set, ranked without its test rows, so that its scores are not
 * flattered by the choice. The model itself takes `kept`, which all the folds rank together.
 */
export interface Selection {
  kept: Candidate[];
  byFold: Candidate[][];
}

/** How a selection did out of fold. Values for each row are in the order of `CrossValidation.outcomes`. */
export interface Trial {
  selection: Selection;
  fits: Fit[];
  scores: Float64Array;
  losses: Float64Array;
  logLoss: number;
  auc: number;
}

export class CrossValidation {
  /** Of every fold's test rows, one fold after another. */
  readonly outcomes: Outcomes;
  /** Every fold starts from the same rate. One's own would be lowest just where its test rows had most claims. */
  readonly base: number;
  private readonly divisions: Division[];

  constructor(
    private readonly pool: TrainingPool,
    private readonly allOutcomes: Outcomes,
    readonly folds: Int32Array[],
    balanced: boolean,
  ) {
    this.outcomes = outcomesOf(allOutcomes, joinRows(folds));
    this.base = startingLogOdds(this.outcomes, balanced);
    this.divisions = folds.map((_, fold) => leaveOut(folds, fold));
  }

  selecting(candidates: Candidate[]): Selection {
    return { kept: candidates, byFold: this.folds.map(() => candidates) };
  }

  fit({ byFold }: Selection, settings: BoosterSettings, patience?: number): Promise<Fit[]> {
    const tasks = this.divisions.map((division, fold) => ({
      ...division,
      columns: binsOf(byFold[fold]),
      outcomes: this.allOutcomes,
      settings: { ...settings, seed: hash(settings.seed, fold) },
      base: this.base,
      patience,
    }));
    return this.pool.fitEach(tasks);
  }

  async try(selection: Selection, settings: BoosterSettings): Promise<Trial> {
    const fits = await this.fit(selection, settings);
    const scores = concatenate(
      Float64Array,
      fits.map((fit) => fit.testScores),
    );
    const logOdds = scores.map((score) => this.base + score);
    const losses = lossesOf(logOdds, this.outcomes);
    const auc = areaUnderRoc(chancesOf(logOdds, this.outcomes), this.outcomes.claimed);
    return { selection, fits, scores, losses, logLoss: mean(losses), auc };
  }
}
