// A ridge GLM under the same likelihood as the booster, as a yardstick for it. It works on the bins: a number is its
// bin's median, standardised, which also tames outliers, and each category and a missing value has an indicator.
import { dot, sum } from "./arithmetic.js";
import type { BinnedColumn } from "./boost/bins.js";
import type { Division } from "./boost/task.js";
import { flatLogOdds, levelled } from "./calibration.js";
import { outcomesOf, pick, type Outcomes } from "./dataset.js";
import { derivativesOf, lossesOf } from "./likelihood.js";
import { LinearTerms } from "./linear-terms.js";
import { uniform } from "./random.js";

export interface GlmTask extends Division {
  columns: BinnedColumn[];
  outcomes: Outcomes;
}

/** Tried from the strongest, each starting from the last one's answer. */
const PENALTIES = [30_000, 3_000, 300, 30, 3];
const TUNING_SHARE = 0.25;
const MOST_STEPS = 25;
/** In log-likelihood, where a difference of 1 is already noise. */
const NEGLIGIBLE_GAIN = 0.01;

/** Chooses the penalty on a quarter of the training groups, fits on all, and returns the test rows' annual log-odds. */
export function fitGlm({ columns, outcomes, train, test }: GlmTask): Float64Array {
  const terms = new LinearTerms(columns, train);
  const part = (rows: Int32Array): Sample => ({
    bins: columns.map(({ bins }) => pick(bins, rows)),
    outcomes: outcomesOf(outcomes, rows),
  });
  const isTuning = (row: number): boolean => uniform(0, outcomes.group[row]) < TUNING_SHARE;
  const [fitting, tuning] = [part(train.filter((row) => !isTuning(row))), part(train.filter(isTuning))];
  const all = part(train);

  let best = { penalty: PENALTIES[0], weights: terms.flat(flatLogOdds(all.outcomes)), loss: Infinity };
  for (const penalty of PENALTIES) {
    const weights = descend(terms, fitting, penalty, best.weights);
    const loss = sum(lossesOf(terms.combine(weights, tuning.bins), tuning.outcomes));
    if (loss > best.loss) break;
    best = { penalty, weights, loss };
  }
  const weights = descend(terms, all, best.penalty, best.weights);
  const { intercept } = levelled(1, terms.combine(weights, all.bins), all.outcomes);
  return terms.combine(weights, part(test).bins).map((logOdds) => logOdds + intercept);
}

interface Sample {
  bins: Uint8Array[];
  outcomes: Outcomes;
}

/** Conjugate gradients (Polak and Ribiere), with a Newton step along each direction. Weight 0 is not penalised. */
function descend(terms: LinearTerms, { bins, outcomes }: Sample, penalty: number, start: Float64Array): Float64Array {
  const penalised = (weights: Float64Array): Float64Array => weights.map((w, term) => (term ? penalty * w : 0));
  let weights = start;
  let logOdds = terms.combine(weights, bins);
  let last: { slope: Float64Array; scaled: Float64Array; direction: Float64Array } | undefined;
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const { gradient, curvature } = derivativesOf(logOdds, outcomes);
    const pull = penalised(weights);
    const slope = terms.correlate(gradient, bins).map((value, term) => value + pull[term]);
    const information = sum(curvature);
    const scaled = slope.map((value, term) => value / (information * terms.meanSquares[term] + (term ? penalty : 0)));
    const memory = last
      ? Math.max(0, (dot(scaled, slope) - dot(scaled, last.slope)) / dot(last.scaled, last.slope))
      : 0;
    const direction = scaled.map((value, term) => memory * (last?.direction[term] ?? 0) - value);

    const change = terms.combine(direction, bins);
    const squares = change.map((value) => value * value);
    const descent = -dot(slope, direction);
    const newton = descent / (dot(curvature, squares) + dot(direction, penalised(direction)));
    if (!(descent * newton > 0)) break;
    // No row moves further than the quadratic approximation can be trusted.
    const length = Math.min(newton, 2 / Math.sqrt(squares.reduce((a, b) => Math.max(a, b))));
    weights = weights.map((weight, term) => weight + length * direction[term]);
    logOdds = logOdds.map((value, row) => value + length * change[row]);
    if (steps > 2 && descent * newton < NEGLIGIBLE_GAIN) break;
    last = { slope, scaled, direction };
  }
  return weights;
}
