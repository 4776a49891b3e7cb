/** On fewer, an interval from the normal approximation would mislead. */
export const FEWEST_CLAIMS = 20;
