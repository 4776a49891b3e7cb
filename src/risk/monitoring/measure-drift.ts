import { sumOf } from "../../common/collections.js";
import type { Assessment } from "../assess.js";
import { count, emptied, stabilityIndex, type Histogram } from "../drift.js";

/** From the least worrying to the most. */
export const DRIFT_LEVELS = ["stable", "inconclusive", "moderate", "major"] as const;
export type DriftLevel = (typeof DRIFT_LEVELS)[number];

export interface Drift {
  /** "probability", or an input of the model. */
  name: string;
  psi: number;
  /** The index that two samples of these sizes from one population pass once in a thousand times. */
  chancePsi: number;
  level: DriftLevel;
}

const MODERATE_PSI = 0.1;
const MAJOR_PSI = 0.25;
/** So strict because every input is tested, every day. */
const NORMAL_999 = 3.090232306167813;
/**
 * The reference's probabilities were worked out in doubles, and ours by ONNX Runtime. Many vehicles can share the
 * probability that is a bin's edge, and rounding must not carry them all over it.
 */
const BELOW_ROUNDING = 1 - 1e-5;

/** Counts rated vehicles into the bins of a card's reference. */
export class DriftMeter {
  vehicles = 0;
  private readonly histograms: Histogram[];

  constructor(private readonly reference: readonly Histogram[]) {
    this.histograms = reference.map(emptied);
  }

  add({ probability, inputs }: Pick<Assessment, "probability" | "inputs">): void {
    this.vehicles++;
    this.histograms.forEach((histogram, index) =>
      count(histogram, index === 0 ? probability * BELOW_ROUNDING : inputs[index - 1]),
    );
  }

  /** None if either the book or the reference is empty. */
  read(): Drift[] {
    return this.reference.flatMap((before, index) => driftBetween(before, this.histograms[index]) ?? []);
  }
}

export function driftBetween(before: Histogram, after: Histogram): Drift | null {
  const psi = stabilityIndex(before, after);
  if (psi === null) return null;
  const chancePsi = chancePsiOf(before, after);
  const level =
    psi < MODERATE_PSI ? "stable" : psi <= chancePsi ? "inconclusive" : psi < MAJOR_PSI ? "moderate" : "major";
  return { name: before.name, psi, chancePsi, level };
}

export function worstLevel(drifts: readonly Drift[]): DriftLevel | null {
  return DRIFT_LEVELS.findLast((level) => drifts.some((drift) => drift.level === level)) ?? null;
}

/** With no drift, the index is about (1/n + 1/m) times a chi-square, whose quantile is Wilson and Hilferty's. */
function chancePsiOf(before: Histogram, after: Histogram): number {
  const freedom = before.counts.filter((count, bin) => count + after.counts[bin] > 0).length - 1;
  if (freedom === 0) return 0;
  const variance = 2 / (9 * freedom);
  const quantile = freedom * (1 - variance + NORMAL_999 * Math.sqrt(variance)) ** 3;
  return quantile * sumOf([before, after], ({ counts }) => 1 / sumOf(counts, (count) => count));
}
