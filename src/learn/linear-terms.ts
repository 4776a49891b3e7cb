import { dot, sum } from "./arithmetic.js";
import type { BinnedColumn } from "./boost/bins.js";

/** A column of a linear model's design, as its value in each of a feature's bins. */
interface Term {
  index: number;
  byBin: Float64Array;
}

/** The design matrix of a linear model on binned columns, never written out. Term 0 is the intercept. */
export class LinearTerms {
  readonly meanSquares = [1];
  private readonly terms: Term[][];

  /** Terms are centred, and numbers standardised, over these rows. */
  constructor(columns: BinnedColumn[], rows: Int32Array) {
    this.terms = columns.map(({ bins, values, edges }) => {
      const shares = new Float64Array(values.length);
      for (const row of rows) shares[bins[row]] += 1 / rows.length;
      const indicator = (of: number): Float64Array => shares.map((_, bin) => +(bin === of) - shares[of]);
      const tables = edges ? [indicator(0), standardised(values, shares)] : values.map((_, bin) => indicator(bin));
      return tables.map((byBin) => {
        const index = this.meanSquares.push(sum(byBin.map((value, bin) => shares[bin] * value ** 2))) - 1;
        return { index, byBin };
      });
    });
  }

  flat(intercept: number): Float64Array {
    return new Float64Array(this.meanSquares.length).fill(intercept, 0, 1);
  }

  /** The design times the weights. */
  combine(weights: Float64Array, columns: Uint8Array[]): Float64Array {
    const totals = new Float64Array(columns[0].length).fill(weights[0]);
    columns.forEach((bins, column) => {
      const effects = new Float64Array(256);
      for (const { index, byBin } of this.terms[column]) {
        for (let bin = 0; bin < byBin.length; bin++) effects[bin] += weights[index] * byBin[bin];
      }
      for (let row = 0; row < bins.length; row++) totals[row] += effects[bins[row]];
    });
    return totals;
  }

  /** The design's transpose times a value for each row. */
  correlate(values: Float64Array, columns: Uint8Array[]): Float64Array {
    const products = this.flat(sum(values));
    columns.forEach((bins, column) => {
      const sums = new Float64Array(256);
      for (let row = 0; row < bins.length; row++) sums[bins[row]] += values[row];
      for (const { index, byBin } of this.terms[column]) products[index] = dot(byBin, sums);
    });
    return products;
  }
}

/** A missing value stands at the mean. */
function standardised(values: number[], shares: Float64Array): Float64Array {
  const present = shares.with(0, 0);
  const centre = dot(present, values.with(0, 0)) / sum(present);
  const centred = present.map((share, bin) => (bin ? values[bin] - centre : 0));
  const deviation = Math.sqrt(sum(centred.map((value, bin) => present[bin] * value ** 2)));
  return centred.map((value) => (deviation > 1e-9 * Math.abs(centre) ? value / deviation : 0));
}
