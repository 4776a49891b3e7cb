import { LONGEST_SERIES } from "./sparse-series.js";

const MOST_HALF = LONGEST_SERIES / 2 + 4;

/** In doubles, enough for any length. Only what a length touches takes memory. */
export const TABLE_SIZES = {
  waves: 2 * MOST_HALF ** 2,
  twiddles: 8 * MOST_HALF,
  turns: 2 * MOST_HALF,
  places: 16 * MOST_HALF,
};

export type Tables = Record<keyof typeof TABLE_SIZES, Float64Array>;

export interface Shape {
  rows: number;
  columns: number;
  /** How many pairs of frequencies a column's spectrum has. */
  pairs: number;
}

/** Both steps cost about the same near here, for a series of which a fifth is not zero. */
const ROWS_TO_A_COLUMN = 6;

/** Fills the tables of kernels/spectrum.ts for one length. */
export function planSpectrum(length: number, tables: Tables): Shape {
  const costOf = (columns: number): number => length / columns + ROWS_TO_A_COLUMN * columns;
  let columns = 1;
  for (let divisor = 2; divisor ** 2 <= length; divisor++)
    if (length % divisor === 0 && costOf(divisor) < costOf(columns)) columns = divisor;
  const shape = { rows: length / columns, columns, pairs: (length / columns / 4 + 1) | 0 };

  const roots = rootsOf(length);
  for (let row = 0; 2 * row <= shape.rows; row++) {
    // The middle row is folded onto itself.
    const scale = 2 * row === shape.rows ? 0.5 : 1;
    fillWave(tables.waves, row, shape.pairs, roots, row * columns, scale);
  }
  for (let column = 0; column < columns; column++) fillWave(tables.twiddles, column, shape.pairs, roots, column, 1);
  fillTurns(tables.turns, shape, roots);
  fillPlaces(tables.places, shape);
  return shape;
}

/** exp(-2 pi i n / length), each as its real and its imaginary part. */
function rootsOf(length: number): Float64Array {
  const roots = new Float64Array(2 * length);
  roots[0] = 1;
  for (let n = 1; 2 * n <= length; n++) {
    roots[2 * n] = roots[2 * (length - n)] = Math.cos((2 * Math.PI * n) / length);
    roots[2 * (length - n) + 1] = Math.sin((2 * Math.PI * n) / length);
    roots[2 * n + 1] = -roots[2 * (length - n) + 1];
  }
  return roots;
}

/** The table's nth list of pairs gets the roots at 0, step, 2 x step and so on. */
function fillWave(
  table: Float64Array,
  n: number,
  pairs: number,
  roots: Float64Array,
  step: number,
  scale: number,
): void {
  for (let frequency = 0, root = 0; frequency < 2 * pairs; frequency++) {
    const at = 4 * (n * pairs + (frequency >> 1)) + (frequency & 1);
    table[at] = scale * roots[root];
    table[at + 2] = scale * roots[root + 1];
    root += 2 * step;
    if (root >= roots.length) root -= roots.length;
  }
}

function fillTurns(turns: Float64Array, { rows, columns }: Shape, roots: Float64Array): void {
  for (let output = 0, at = 0; 2 * output <= columns; output++) {
    for (let column = 0; 2 * column <= columns; column++) {
      // The first and the middle column are folded onto themselves.
      const scale = (2 * column) % columns === 0 ? 0.5 : 1;
      const root = 2 * rows * ((output * column) % columns);
      turns[at++] = scale * roots[root];
      turns[at++] = scale * roots[root + 1];
    }
  }
}

/** A real series has the same magnitude at -n as at n, and each frequency of the one-sided spectrum must count once. */
function fillPlaces(places: Float64Array, { rows, columns, pairs }: Shape): void {
  const length = rows * columns;
  const isCounted = new Uint8Array(length + 1);
  for (let pair = 0, at = 0; pair < pairs; pair++) {
    for (let side = 0; side >> 1 <= columns >> 1; side++, at += 4) {
      for (let lane = 0; lane < 2; lane++) {
        const n = (2 * pair + lane + length + (side & 1 ? -rows : rows) * (side >> 1)) % length;
        const frequency = Math.min(n, length - n);
        places[at + lane] = 1 - isCounted[frequency];
        places[at + lane + 2] = (places[at + lane] * frequency) / length;
        isCounted[frequency] = 1;
      }
    }
  }
}
