/** The chance of at least one claim in so many years. */
export function probabilityOver(annualProbability: number, years: number): number {
  return -Math.expm1(-years * frequencyOf(annualProbability));
}

/** Expected claims a year. */
export function frequencyOf(annualProbability: number): number {
  return -Math.log1p(-annualProbability);
}

export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

export function logit(probability: number): number {
  return Math.log(probability / (1 - probability));
}
