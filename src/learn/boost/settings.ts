import { flatLogOdds } from "../calibration.js";
import type { Outcomes } from "../dataset.js";

export const MOST_DEPTH = 16;

export interface BoosterSettings {
  depth: number;
  trees: number;
  rate: number;
  seed: number;
  /** Weighs the rows with a claim and those without so that each class has half of the weight. */
  balanced: boolean;
  /** Whether the features' monotone constraints bind. */
  monotone: boolean;
  /** The ridge penalty on a leaf's value. */
  l2: number;
  /** The least curvature in a leaf. Without class weights, that is about its expected number of claims. */
  leastCurvature: number;
  /** The share of the rows without a claim that a tree learns from, drawn by group. It sees every claim. */
  rowShare: number;
  /** The share of the features that a node may choose from. */
  featureShare: number;
  /** Offers a node one random cut of each number instead of all, which makes the sum of many trees smooth. */
  randomCuts: boolean;
}

/** Class-weighted boosting with XGBoost's defaults. */
export const PLAIN_BOOSTING = {
  balanced: true,
  monotone: true,
  l2: 1,
  leastCurvature: 1,
  rowShare: 1,
  featureShare: 1,
  randomCuts: false,
} satisfies Partial<BoosterSettings>;

/** The flat rate that boosting starts from. Class weights make a claim as likely as not. */
export function startingLogOdds(outcomes: Outcomes, balanced: boolean): number {
  return flatLogOdds(outcomes, balanced ? 0.5 : undefined);
}
