/** The longest series that can be analysed: over ten years of days. */
export const LONGEST_SERIES = 4_096;

/** A series that is zero except perhaps at `count` times. Past `count`, the arrays hold nothing of meaning. */
export interface SparseSeries {
  length: number;
  count: number;
  /** Rising, from 0. */
  times: Int32Array;
  values: Float64Array;
}
