import { UserError } from "../common/errors.js";
import { TrainingPool } from "./boost/pool.js";
import { MOST_DEPTH, PLAIN_BOOSTING, startingLogOdds } from "./boost/settings.js";
import { fitPlatt } from "./calibration.js";
import { binsOf, candidatesOf, shareOutcomes } from "./candidates.js";
import { checkTrainable, indexesUpTo, outcomesOf, type Dataset } from "./dataset.js";
import { conclude, type Trained } from "./trained.js";

export interface FixedSettings {
  depth: number;
  trees: number;
  rate: number;
  seed: number;
  threads?: number;
}

/** One class-weighted fit with no search. Every fifth row, from the first, is held out to calibrate and judge it. */
export async function fitFixed(data: Dataset, fixed: FixedSettings): Promise<Trained & { fitSeconds: number }> {
  const { depth, trees, rate, seed } = fixed;
  checkSettings(fixed);
  checkTrainable(data);
  const rows = indexesUpTo(data.claimed.length);
  const division = { train: rows.filter((row) => row % 5 !== 0), test: rows.filter((row) => row % 5 === 0) };
  const [training, heldOut] = [outcomesOf(data, division.train), outcomesOf(data, division.test)];
  if (![training, heldOut].every(({ claimed }) => claimed.includes(0) && claimed.includes(1))) {
    throw new UserError(
      "Every fifth row is held out, and both parts need rows with and without a claim; shuffle them.",
    );
  }

  const started = performance.now();
  return TrainingPool.during(fixed.threads, async (pool) => {
    const settings = { ...PLAIN_BOOSTING, depth, trees, rate, seed };
    const candidates = await candidatesOf(data);
    const outcomes = shareOutcomes(data);
    const base = startingLogOdds(training, settings.balanced);
    const fit = await pool.fitTogether({ ...division, columns: binsOf(candidates), outcomes, settings, base });
    const fitSeconds = (performance.now() - started) / 1000;

    const fitted = { candidates, fit, base, calibration: fitPlatt(fit.testScores, heldOut) };
    const run = { outcomes, candidates, division, tested: fitted, served: fitted };
    return { ...(await conclude(pool, { ...run, recipe: "fixed", settings, selection: null })), fitSeconds };
  });
}

function checkSettings({ depth, trees, rate }: FixedSettings): void {
  if (!Number.isInteger(depth) || depth < 1 || depth > MOST_DEPTH) {
    throw new UserError(`The depth must be a whole number from 1 to ${MOST_DEPTH}, not ${depth}.`);
  }
  if (!Number.isInteger(trees) || trees < 1) {
    throw new UserError(`The number of trees must be a whole number above 0, not ${trees}.`);
  }
  if (!(rate > 0 && rate <= 1)) throw new UserError(`The rate must be above 0 and at most 1, not ${rate}.`);
}
