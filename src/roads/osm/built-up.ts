import { lengthOf } from "../geometry.js";
import { METRES_A_UNIT, metresAcross, TILE, tileAt, WORLD_WIDTH } from "../grid.js";

const CELLS = 10;
const CELL = TILE / CELLS;
/** Of residential streets, in km to the square km. A lone lane through the area gives less. */
const LEAST_DENSITY = 2.5;

const cellOf = (units: number): number => Math.floor(((units + WORLD_WIDTH) % TILE) / CELL);

/** Tells towns from the country by the residential streets within about 300 m. Few maps draw the towns' limits. */
export class BuiltUp {
  /** For each tile, the metres of street in each of its cells. */
  private readonly tiles = new Map<number, Uint16Array>();

  addStreet(x: number, y: number, toX: number, toY: number): void {
    const metres = lengthOf((toX - x) * metresAcross(y), (toY - y) * METRES_A_UNIT);
    const pieces = Math.ceil(metres / 100);
    for (let piece = 0.5; piece < pieces; piece++) {
      const [atX, atY] = [x + ((toX - x) * piece) / pieces, y + ((toY - y) * piece) / pieces];
      const tile = tileAt(atX, atY);
      if (!this.tiles.has(tile)) this.tiles.set(tile, new Uint16Array(CELLS * CELLS));
      this.tiles.get(tile)![cellOf(atY) * CELLS + cellOf(atX)] += Math.round(metres / pieces);
    }
  }

  has(x: number, y: number): boolean {
    let metres = 0;
    for (let atY = y - CELL; atY <= y + CELL; atY += CELL) {
      for (let atX = x - CELL; atX <= x + CELL; atX += CELL) {
        metres += this.tiles.get(tileAt(atX, atY))?.[cellOf(atY) * CELLS + cellOf(atX)] ?? 0;
      }
    }
    const squareMetres = 9 * CELL * CELL * METRES_A_UNIT * metresAcross(y);
    return (1000 * metres) / squareMetres >= LEAST_DENSITY;
  }
}
