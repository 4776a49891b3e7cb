// Segments are found by the cell of a grid that they start in.

/** So that a segment lies within the cells around its own. */
export const LONGEST_SEGMENT_KM = 1;

const CELLS_A_DEGREE = 50;
const CELLS_A_ROW = 360 * CELLS_A_DEGREE;

export function cellOf(latitude: number, longitude: number): number {
  const column = Math.floor((longitude + 180) * CELLS_A_DEGREE) % CELLS_A_ROW;
  return Math.floor((latitude + 90) * CELLS_A_DEGREE) * CELLS_A_ROW + column;
}

/** The cell and its eight neighbours. */
export function cellsAround(cell: number): number[] {
  return [cell - CELLS_A_ROW, cell, cell + CELLS_A_ROW].flatMap((middle) => [middle - 1, middle, middle + 1]);
}
