export interface OutputColumn {
  name: string;
  /** A decimal arrives as an exact string. */
  type: "text" | "number" | "decimal";
}

/** One column of a batch: an array of doubles for a number, and of strings for the rest. NaN and null are empty. */
export type Cells = Float64Array | (string | null)[];
