import { mean, sum } from "../arithmetic.js";
import { indexesUpTo, pick, type Outcomes } from "../dataset.js";
import { sigmoid } from "../exposure.js";
import { chancesOf, lossesOf } from "../likelihood.js";
import type { Estimate, Metrics } from "../report.js";
import { quantileBands } from "./actual-expected.js";
import { clusteredVariance, estimateOf } from "./clustered.js";
import { metricsOf } from "./metrics.js";
import { areaUnderRoc, placements } from "./ranking.js";

export interface Pair<Value> {
  candidate: Value;
  incumbent: Value;
}

/** The difference is the candidate's figure less the incumbent's, on the same rows. */
export type Contest = Pair<Estimate> & { difference: Estimate };

export interface DoubleLiftBand {
  /** From 1, where the candidate is lowest against the incumbent. */
  band: number;
  rows: number;
  /** The mean of the candidate's annual probability over the incumbent's. */
  ratio: number;
  actual: number;
  expected: Pair<number>;
}

export interface HeadToHead {
  logLoss: Contest;
  auc: Contest;
  /** What a flat rate scores by exposure alone. */
  flatAuc: number;
  doubleLift: DoubleLiftBand[];
}

export function mapPair<From, To>({ candidate, incumbent }: Pair<From>, change: (value: From) => To): Pair<To> {
  return { candidate: change(candidate), incumbent: change(incumbent) };
}

/** Two models' annual log-odds against what happened. There must be rows both with and without a claim. */
export function headToHead(logOdds: Pair<Float64Array>, outcomes: Outcomes, bands = 10): HeadToHead {
  const { claimed, exposure, group } = outcomes;
  const chances = mapPair(logOdds, (values) => chancesOf(values, outcomes));
  const metrics = mapPair(chances, (values) => metricsOf(values, outcomes, 0));
  const contest = (of: (one: Metrics) => Estimate, byRow: Pair<Float64Array>, strata: Uint8Array): Contest => {
    const figures = mapPair(metrics, of);
    const gaps = byRow.candidate.map((value, row) => value - byRow.incumbent[row]);
    const value = figures.candidate.value - figures.incumbent.value;
    const margin = estimateOf(0, varianceOfMeans(gaps, strata, group)).high;
    return { ...figures, difference: { value, low: value - margin, high: value + margin } };
  };
  const losses = mapPair(logOdds, (values) => lossesOf(values, outcomes));
  const places = mapPair(chances, (values) => placements(values, claimed));
  return {
    logLoss: contest(({ logLoss }) => logLoss, losses, new Uint8Array(claimed.length)),
    // DeLong's paired test: each class's placements vary about their own mean.
    auc: contest(({ auc }) => auc!, places, claimed),
    flatAuc: areaUnderRoc(exposure, claimed),
    doubleLift: doubleLift(logOdds, chances, claimed, bands),
  };
}

/** Of the sum of the strata's means. A row's stratum is 0 or 1. */
function varianceOfMeans(values: Float64Array, strata: Uint8Array, group: Int32Array): number {
  const members = [0, 1].map((stratum) => values.filter((_, row) => strata[row] === stratum));
  const means = members.map((ofStratum) => mean(ofStratum));
  const terms = values.map((value, row) => (value - means[strata[row]]) / members[strata[row]].length);
  return clusteredVariance(terms, group);
}

function doubleLift(
  logOdds: Pair<Float64Array>,
  chances: Pair<Float64Array>,
  claimed: Uint8Array,
  parts: number,
): DoubleLiftBand[] {
  const ratios = logOdds.candidate.map((value, row) => sigmoid(value) / sigmoid(logOdds.incumbent[row]));
  const bands = quantileBands(ratios, parts);
  return [...new Set(bands.toSorted())].map((band) => {
    const rows = indexesUpTo(bands.length).filter((row) => bands[row] === band);
    return {
      band,
      rows: rows.length,
      ratio: mean(pick(ratios, rows)),
      actual: sum(pick(claimed, rows)),
      expected: mapPair(chances, (values) => sum(pick(values, rows))),
    };
  });
}
